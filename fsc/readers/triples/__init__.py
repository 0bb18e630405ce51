"""Sources that list facts one by one, as a head, a relation and a tail."""
