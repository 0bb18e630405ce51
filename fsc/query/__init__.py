"""The query tree and its text: all that passes from ratify to constrain."""
