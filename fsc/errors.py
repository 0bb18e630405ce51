"""The errors and warnings that are meant for a user to read."""

from os import PathLike


class FscError(Exception):
    """A fault with a plain message. The command line prints it and exits with 2."""


class InputError(FscError):
    """Bad input: a file, a path, a name or an option."""

    @classmethod
    def at(cls, file: str | PathLike[str], line: int | None, cause: str) -> "InputError":
        return cls(f"{file}: {cause}" if line is None else f"{file}:{line}: {cause}")


class LimitError(InputError):
    """Input past one of the stated limits."""


class AmbiguousValueError(InputError):
    """A query compares with several values, where it needs one. A turn makes this a refusal."""


class InputWarning(UserWarning):
    """Part of an input was left out."""
