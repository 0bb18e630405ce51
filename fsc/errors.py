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


class InputWarning(UserWarning):
    """Part of an input was left out."""
