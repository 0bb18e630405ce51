"""Benchmarks of whole runs, through Prefect and into DuckDB."""
