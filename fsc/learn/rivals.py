"""Tell when two meanings fit the examples equally, and would yet answer other questions apart."""

from typing import Final

from ..query.paths import is_name, unquoted
from ..query.text import parse_query
from ..query.tree import Name, Query
from ..ratification.guessing.candidates import target_of
from ..ratification.lexicon.taught import opening_keys
from ..ratification.marks import marks_of
from ..ratification.meanings import Meaning
from .trials import Trials

_PROBES: Final = 100  # for each end of each relation
_SORTS: Final = {
    "where": "condition",
    "name": "condition",
    "lowest": "highest",
    "goes_with": "nothing",
}


def compete(first: Meaning, second: Meaning) -> bool:
    """The same words as two relations, kinds or measures; or as nothing, and as a condition."""
    is_same_word = opening_keys(_head(first)) & opening_keys(_head(second))
    kinds = {_sort(first), _sort(second)}
    is_rival = (len(kinds) == 1 and kinds != {"nothing"}) or (
        _sort(first) == "nothing" and kinds == {"nothing", "condition"}
    )
    differs = (target_of(first), first.senses()) != (target_of(second), second.senses())
    return bool(is_same_word) and is_rival and differs


def are_mirrors(first: Meaning, second: Meaning, trials: Trials) -> bool:
    """Whether they are the two directions of a relation that always holds both ways."""
    ahead, back = sorted([target_of(first), target_of(second)], key=len)
    if back != f"^{ahead}" or not is_name(ahead):
        return False
    links = trials.knowledge.links.get(unquoted(ahead), [])
    ways = [{name: set(to.names) for name, to in each.by_source().items()} for each in links]
    return len(ways) == 2 and ways[0] == ways[1]


def _head(meaning: Meaning) -> str:
    return meaning.words.lower().removeprefix("is ").split()[0]


def _sort(meaning: Meaning) -> str:
    (key,) = meaning.senses()
    return _SORTS.get(key, key)


def may_differ(first: Query | None, second: Query | None, trials: Trials) -> bool:
    """False if they agree about other things too, as a mutual relation does in both directions."""
    if first is None or second is None or first == second:
        return first != second
    marks = [mark.partition(":") for mark in sorted(marks_of(first) | marks_of(second))]
    names = [text for key, _, text in marks if key == "name"]
    if len(names) != 1:
        return True
    others = _things_like(
        names[0], [text for key, _, text in marks if key == "hop" and text], trials
    )

    def about(query: Query, thing: str) -> frozenset[str]:
        return trials.gives(parse_query(str(query).replace(str(Name(names[0])), str(Name(thing)))))

    return not others or any(about(first, thing) != about(second, thing) for thing in others)


def _things_like(name: str, relations: list[str], trials: Trials) -> list[str]:
    sort_of, found = trials.knowledge.facts.schema.sort_of, set[str]()
    for relation in relations:
        for links in trials.knowledge.links[relation]:
            sources = sorted(links.by_source())
            alike = [each for each in sources if sort_of(each) == sort_of(name)]
            found.update(alike[:: len(alike) // _PROBES + 1])
    return sorted(found - {name})
