"""The tables of a database, which is only ever opened to be read."""
