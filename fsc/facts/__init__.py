"""The store of facts, with the names, kinds, values and origins in it."""
