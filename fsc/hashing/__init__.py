"""Hash: the canonical forms of a turn, and its records."""
