"""Recompute stored turns from the warehouse alone."""
