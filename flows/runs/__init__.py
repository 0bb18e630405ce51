"""A run of a lane: its job, its tasks and its results."""
