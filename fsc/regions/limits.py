"""A caller's own limits on where a walk may go, as regions."""

import warnings
from collections.abc import Iterable

from ..errors import InputError, InputWarning
from ..facts.vocabulary import Vocabulary, did_you_mean, either, quoted
from .admissibility import AdmissibilityRegion, intersect


def caller_limit(
    vocabulary: Vocabulary, only: Iterable[str] | None, never: Iterable[str] | None
) -> AdmissibilityRegion | None:
    if only is None and never is None:
        return None
    limit: AdmissibilityRegion | None = None
    for region in caller_limits(vocabulary, only, never):
        limit = region if limit is None else intersect(limit, region)
    return limit


def caller_limits(
    vocabulary: Vocabulary, only: Iterable[str] | None, never: Iterable[str] | None
) -> list[AdmissibilityRegion]:
    if isinstance(only, str) or isinstance(never, str):
        raise InputError("`only` and `never` take a list of names, not one string")
    limits = []
    if only is not None:
        found = {typed: _find(typed, "only", vocabulary) for typed in only}
        unknown = [quoted(typed) for typed, names in found.items() if not names]
        if unknown:
            listed = ", ".join(unknown[:5]) + (", …" if len(unknown) > 5 else "")
            warnings.warn(f"only: no fact names {listed}", InputWarning, stacklevel=1)
        tokens = {name for names in found.values() for name in names}
        limits.append(AdmissibilityRegion("only", tokens=tokens))
    excluded: set[str] = set()
    for typed in never or ():
        names = _find(typed, "never", vocabulary)
        if not names:  # a slip here would let through the very thing that was forbidden
            hint = did_you_mean(vocabulary.suggest(typed))
            raise InputError(f"never: no fact names {quoted(typed)}.{hint}")
        excluded.update(names)
    if excluded:
        limits.append(AdmissibilityRegion("never", excluded=excluded))
    return limits


def _find(typed: str, option: str, vocabulary: Vocabulary) -> list[str]:
    names = vocabulary.find(typed)
    if len(names) > 1:
        raise InputError(f"{option}: {quoted(typed)} may mean {either(names)}")
    return names
