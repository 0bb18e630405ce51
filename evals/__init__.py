"""Lanes: cases, the legs that play them, and the scorer."""
