"""The form of a name that forgives a typist, and the names that a text may be a slip for."""

import unicodedata


def fold(text: str) -> str:
    """Drop what a typist may get wrong: case, Unicode form, apostrophe style, `_` for space."""
    if not text.isascii():
        text = unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).casefold())
        for curly, straight in (("’", "'"), ("‘", "'"), ("“", '"'), ("”", '"')):
            text = text.replace(curly, straight)
    return " ".join(text.lower().replace("_", " ").split())


def closest(text: str, choices: list[str], folded: list[str] | None = None) -> list[str]:
    """Up to three of `choices` that `text` may be a slip for."""
    from rapidfuzz import fuzz, process

    folded = folded or [fold(choice) for choice in choices]
    found = process.extract(fold(text), folded, scorer=fuzz.ratio, limit=3, score_cutoff=65)
    return [choices[match[2]] for match in found]
