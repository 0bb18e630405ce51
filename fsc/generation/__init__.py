"""Generate: the walk through the regions, and what is read off it."""
