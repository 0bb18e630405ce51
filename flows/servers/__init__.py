"""The Prefect servers and the worker that commands start."""
