"""Benchmarks that need Prefect or DuckDB, and the list of all the suites."""
