"""Where facts come from: a file, a folder or a database URL, whose password is never shown."""

import os
import re
from os import PathLike
from pathlib import Path
from typing import Final

from ..errors import InputError

Source = str | PathLike[str]

VARIABLE: Final = re.compile(r"\$\{(\w+)\}")

# With one slash it is mistyped, or was made a Path, and its password is a secret all the same.
_SCHEME: Final = r"[A-Za-z][\w+.:-]+:(?://|/(?=[^/]*:.*@))"
# Up to the last @, since people do not escape the ones in a password.
_PASSWORD: Final = re.compile(rf"(\A{_SCHEME}[^:/]*:)(.*)(?=@)", re.DOTALL)
_SECRET_SETTING: Final = re.compile(
    r"([?&;][\w.-]*(?:pass|pwd|secret|token|key|credential|odbc_connect)[\w.-]*=)([^&]*)",
    re.IGNORECASE,
)


def is_url(source: Source) -> bool:
    """Whether this is a database URL, or `${NAME}` for a variable that holds one."""
    text = os.fspath(source)
    return bool(re.match(_SCHEME, text) or VARIABLE.fullmatch(text))


def redact(source: Source) -> str:
    """The source as it may be shown or stored: any password in it is `***`."""
    text = os.fspath(source)
    if not is_url(source):
        return text
    is_secret = [False] * len(text)
    for pattern in (_PASSWORD, _SECRET_SETTING):
        for match in pattern.finditer(text):
            if not VARIABLE.fullmatch(match[2]):
                is_secret[match.start(2) : match.end(2)] = [True] * len(match[2])
    masked = "".join("\0" if secret else char for char, secret in zip(text, is_secret, strict=True))
    return re.sub("\0+", "***", masked)


def expand(text: str) -> str:
    """Put the environment's values in place of each `${NAME}`."""

    def value(match: re.Match[str]) -> str:
        if not os.environ.get(match[1]):
            raise InputError(f"the environment variable {match[1]} is not set")
        return os.environ[match[1]]

    return VARIABLE.sub(value, text)


def as_source(text: str) -> Source:
    """A URL stays text, since a path would lose one of its slashes."""
    return text if is_url(text) else Path(text)
