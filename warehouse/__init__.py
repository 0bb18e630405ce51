"""Trace history in DuckDB: schema, loading, metrics and checks."""
