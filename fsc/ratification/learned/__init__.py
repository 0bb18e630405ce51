"""The reader of a pack's `[learned]` table. Stored hashes depend on it, so it does not change."""
