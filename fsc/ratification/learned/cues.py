"""The phrases of a question that ask for a hop, and whether a path accounts for them."""

from typing import Final

from ..inflection import PREPOSITIONS
from ..learned_wording import Cue
from .terms import NAME, POSSESSIVE, Term

MAX_HOPS: Final = 3
MAX_PHRASES: Final = 6
OWNED: Final = "{} 's *"
OWNING: Final = "* of {}"
RESTATED: Final = "restated"  # listed with a hop's roles: two phrases may name it
ECHOED: Final = "echoed"  # likewise, but only as in "which singers sang"

Hops = tuple[str, ...]


def relation_of(hop: str) -> str:
    return hop.removeprefix("^").removesuffix("+")


def reverse(hop: str) -> str:
    return hop[1:] if hop.startswith("^") else f"^{hop}"


def turn_in(path: Hops) -> int:
    """The slot of a hop that goes back along the one before it, or 0."""
    for slot in range(1, len(path)):
        if path[slot] == reverse(path[slot - 1]):
            return slot
    return 0


class Phrase:
    """The cues that together ask for one hop. `places` index the question's terms."""

    def __init__(self, place: int, cue: Cue) -> None:
        self.places = [place]
        self.head = place
        self.relations = cue.relations
        self.kind = cue.kind
        self.role = ""
        self.is_asked = False  # it follows "which"

    def absorb(self, other: "Phrase") -> None:
        if other.kind in ("whole", "double") or (self.kind, other.kind) == ("bound", "part"):
            self.head, self.kind = other.head, other.kind
        self.places = sorted(self.places + other.places)
        self.relations = [name for name in self.relations if name in other.relations]

    def is_noun(self) -> bool:
        return self.role in (OWNED, OWNING)

    def is_fragment(self) -> bool:
        return self.kind == "bound" and len(self.places) == 1


class Sentence:
    """A question's terms, and its phrases in the order in which hops usually follow them."""

    def __init__(self, terms: list[Term], cues: dict[str, Cue]) -> None:
        self.terms = terms
        self.texts = [term.text for term in terms]
        self.name = self.texts.index(NAME)
        found = [Phrase(at, cues[text]) for at, text in enumerate(self.texts) if text in cues]
        joined = _joined(found) if len(found) <= 4 * MAX_PHRASES else found
        for phrase in joined:
            phrase.role = self._role(phrase)
            phrase.is_asked = self.text_at(phrase.head - 1) in ("what", "which")
            # "Published" is "released" beside "when", but not in "who published it".
            if phrase.kind == "part" and all(terms[at].is_reworded for at in phrase.places):
                phrase.kind = "bound"
        # "the C of the B of X's A": what the name owns, then leftwards, then what is left.
        owned = [p for p in joined if p.role == OWNED]
        left = [p for p in joined if p.head < self.name]
        rest = [p for p in joined if p.head > self.name and p.role != OWNED]
        self.phrases: list[Phrase] = []
        for phrase in owned + left[::-1] + rest:
            self.phrases.extend([phrase, phrase] if phrase.kind == "double" else [phrase])

    def text_at(self, place: int) -> str:
        return self.texts[place] if 0 <= place < len(self.texts) else "."

    def who(self) -> list[int]:
        """The place of a "who" that asks, as the first or last term or in "by whom was"."""
        opens = 1 if self.texts[0] in PREPOSITIONS else 0
        return [at for at in (opens, len(self.texts) - 1) if self.text_at(at) == "who"]

    def span(self, phrase: Phrase) -> tuple[int, int]:
        """The first and last of the phrase's terms that stand together, as in "line of work"."""
        first = last = phrase.head
        for at in phrase.places[::-1]:
            if at == first - 1 or (at == first - 2 and self.texts[at + 1] == "of"):
                first = at
        for at in phrase.places:
            if at == last + 1 or (at == last + 2 and self.texts[at - 1] == "of"):
                last = at
        return first, last

    def _role(self, phrase: Phrase) -> str:
        """How the phrase stands to the name. It tells "X's boss" from "X is the boss of"."""
        first, last = self.span(phrase)
        # A relation's name may hold the link, as "directed by" does.
        closing = [self.texts[last].rpartition(" ")[2], self.text_at(last + 1)]
        link = " of" if "of" in closing else " by" if "by" in closing else ""
        if phrase.head < self.name:
            return f"*{link} {NAME}"
        return OWNED if self.text_at(first - 1) == POSSESSIVE else f"{NAME} *{link}"


def _joined(cues: list[Phrase]) -> list[Phrase]:
    """Join each cue that is only part of a phrase to the nearest that agrees with it."""
    owners = cues.copy()
    for index, place in [(i, c.head) for i, c in enumerate(cues) if c.kind in ("part", "bound")]:
        own = owners[index]
        agreeing = [
            (abs(other.places[0] - place) if other is owner else abs(owner.head - place), at)
            for at, (other, owner) in enumerate(zip(cues, owners, strict=True))
            if owner is not own and any(name in owner.relations for name in own.relations)
        ]
        if agreeing and len(own.places) == 1:
            owner = owners[min(agreeing)[1]]
            owner.absorb(own)
            owners[index] = owner
    return sorted(dict.fromkeys(owners), key=lambda phrase: phrase.head)


def placings(phrases: list[Phrase], path: Hops) -> list[list[int]]:
    """Each way to give every phrase a hop that it asks for, keeping chains of nouns in order."""
    found: list[list[int]] = [[]]
    for index, phrase in enumerate(phrases):
        slots = [at for at, hop in enumerate(path) if relation_of(hop) in phrase.relations]
        chain = [
            at
            for at in range(index)
            if phrases[at] is phrase or (phrase.is_noun() and phrases[at].role == phrase.role)
        ]
        found = [
            [*placing, slot]
            for placing in found
            for slot in slots
            if all(placing[at] < slot for at in chain)
        ]
    return found


def stray_phrases(phrases: list[Phrase], path: Hops, roles: dict[str, list[str]]) -> list[Phrase]:
    """The phrases that `path` does not account for, going by the roles seen with each hop."""
    placed: list[Phrase] = []
    stray = []
    for phrase in phrases:
        tried = [*placed, phrase]
        if not phrase.is_fragment() and any(
            _is_attested(tried, placing, path, roles) for placing in placings(tried, path)
        ):
            placed = tried
        else:
            stray.append(phrase)
    return stray


def _is_attested(
    phrases: list[Phrase], placing: list[int], path: Hops, roles: dict[str, list[str]]
) -> bool:
    for index, slot in enumerate(placing):
        phrase, seen = phrases[index], roles.get(path[slot], [])
        if not phrase.is_noun() and phrase.role not in seen:
            return False
        first = placing.index(slot)
        if first < index and ECHOED in seen and is_echo(phrase, phrases[first]):
            continue
        if first < index and (
            RESTATED not in seen or (phrase.is_noun() and phrases[first].is_noun())
        ):
            return False
    return True


def is_echo(one: Phrase, other: Phrase) -> bool:
    """Whether they stand as in "which singers sang", or "featured which singers"."""
    left, right = (one, other) if one.head < other.head else (other, one)
    gap = right.head - left.head
    return (gap == 1 and left.is_asked) or (gap == 2 and right.is_asked)


def unnamed_slots(phrases: list[Phrase], path: Hops) -> list[list[int]]:
    """For each way to place the phrases, the hops that are left without one."""
    slots = range(len(path))
    return [[at for at in slots if at not in placing] for placing in placings(phrases, path)]
