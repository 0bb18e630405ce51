"""An index: facts, and all that is derived from them, in one file that is mapped into memory."""
