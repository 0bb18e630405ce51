"""Cl(4,1), its points and motors, and where each word and name lies."""
