"""Tell data frames from triples, without importing any library of frames."""

from collections.abc import Mapping

from ..errors import InputError
from ..facts.fact_set import Facts
from ..facts.store import Store


def read_frames(given: object) -> Facts | None:
    """The facts of a frame, or of frames by name. None for anything else."""
    if isinstance(given, Mapping) and any(map(_is_frame, given.values())):
        frames = given
    elif _is_frame(given):
        frames = {"row": given}
    else:
        return None
    for name, frame in frames.items():
        if not isinstance(name, str) or not name or not _is_frame(frame):
            raise InputError(f"each table is a name and a data frame; {name!r} is not")
    from .wide.from_frames import facts_of_frames

    return facts_of_frames(frames)


def _is_frame(given: object) -> bool:
    """Asked of the type, so that nothing is imported, and no lazy frame is run."""
    if isinstance(given, Store):  # compiled, its class has `columns` too
        return False
    return hasattr(type(given), "columns") or type(given).__name__ == "DataFrame"
