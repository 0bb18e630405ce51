"""A result as something other than text: a data frame, a diagram, or HTML for a notebook."""
