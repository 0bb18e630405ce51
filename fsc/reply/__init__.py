"""The result of a turn: its sentence, chains and explanations."""
