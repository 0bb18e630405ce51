"""Send a message through Apprise. Its URLs are secrets, and live only in the environment."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Final

from apprise import Apprise, NotifyBase, NotifyFormat, NotifyType, OverflowMode
from apprise.conversion import text_to_markdown

from fsc import InputError

VARIABLE: Final = "FSC_NOTIFY"

# Apprise escapes text for a service that takes HTML or Markdown. These take text, and render it.
_RENDER_TEXT: Final = ("Discord", "Mattermost")
_MENTION: Final = re.compile(r"@(?=(?:everyone|here|channel|all|room)\b)|(?<=<)@", re.IGNORECASE)


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    is_failure: bool


def service_names() -> list[str]:
    """Who would be told. Raises for a URL that could never work."""
    names = []
    with _unlogged():
        for number, url in enumerate(_urls(), 1):
            service = Apprise.instantiate(url)
            if service is None:
                raise InputError(_unknown(number))
            names.append(str(service.service_name))
    return names


def send(message: Message) -> list[str]:
    """Send it to each URL, and say which did not take it."""
    faults = []
    with _unlogged():
        for number, url in enumerate(_urls(), 1):
            service = Apprise.instantiate(url)
            if service is None:
                faults.append(_unknown(number))
            elif not _deliver(service, message):
                faults.append(
                    f"notification URL {number} ({service.service_name}) did not take the message; "
                    "`apprise -vv -b test URL` shows why"
                )
    return faults


def _deliver(service: NotifyBase, message: Message) -> bool:
    def as_text(text: str) -> str:
        text = _MENTION.sub("@\N{ZERO WIDTH SPACE}", text)
        if str(service.service_name) in _RENDER_TEXT:
            return str(text_to_markdown(text))  # type: ignore[no-untyped-call]
        return text

    if service.overflow_mode == OverflowMode.UPSTREAM:  # the service would refuse a long message
        service.overflow_mode = OverflowMode.TRUNCATE
    kind = NotifyType.FAILURE if message.is_failure else NotifyType.WARNING
    title, body = as_text(message.title), as_text(message.body)
    return bool(Apprise(service).notify(body, title, kind, body_format=NotifyFormat.TEXT))


def _urls() -> list[str]:
    return os.environ.get(VARIABLE, "").split()


def _unknown(number: int) -> str:
    return f"notification URL {number} is not one that Apprise can use, such as slack://A/B/C"


@contextmanager
def _unlogged() -> Iterator[None]:
    """Apprise and the HTTP libraries under it log the URLs that they call."""
    before = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(before)
