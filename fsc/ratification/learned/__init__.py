"""The reader of a pack's `[learned]` table.

Stored hashes depend on it, so a table without a newer key must be read as it always was.
"""
