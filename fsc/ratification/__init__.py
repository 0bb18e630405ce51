"""Ratify: from a prompt to a query that accounts for every word, or a refusal."""
