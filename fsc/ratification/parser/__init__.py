"""The parser: it combines a prompt's senses into the queries that the schema allows."""
