"""Wide tables, wherever they come from: a row is a thing, and a column is a relation."""
