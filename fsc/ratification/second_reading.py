"""Read with the parser what a `[learned]` table cannot, by the meanings that were learned with it.

Plain triples have no kinds to rule out a senseless reading, and the table's examples have habits
that the parser lacks. So a reading here must pass checks that others need not.
"""

from collections import Counter
from typing import Final

from ..facts.knowledge import Knowledge
from ..facts.vocabulary import quoted
from ..query.intent import Gives, Refusal, path_query
from ..query.paths import hop_text, tokens_of
from ..query.tree import Follow, Having, Name, Pair, Query, Step, Top, Where, Without, paths_in
from .gate import Proposal
from .learned.cues import Hops, reverse
from .learned.scores import leave_out_signs
from .learned.terms import Glossary
from .learned_wording import LearnedWording
from .lexicon.lattice import Lattice
from .lexicon.senses import TIE, Claim
from .marks import marks_of
from .parser.chart import MAX_WORDS, TooMuchWorkError
from .parser.choice import choose
from .parser.search import Parser, Reading
from .words import Words

_ASKING: Final = ("many", "which", "what")


class SecondReader:
    def __init__(self, parser: Parser, wording: LearnedWording) -> None:
        self.parser = parser
        self._glossary = Glossary([*wording.words, *wording.cues])
        self._plain = set(wording.words)
        self._leave_out = set(wording.leave_out)

    def propose(
        self, words: Words, knowledge: Knowledge, previous: Query | None, gives: Gives
    ) -> Proposal | Refusal | None:
        """None if it has nothing to add to the refusal that there is already."""
        if len(words.words) > MAX_WORDS or not self.parser.taught.claims(words.words):
            return None
        lattice = self.parser.lattice(words, knowledge)
        self._drop_chance_names(lattice)
        try:
            found = [] if lattice.unknown() else self.parser.readings(lattice, previous, [], [])
        except TooMuchWorkError:
            return None
        whole = [each for each in found if each.end == len(words.words)]
        readings = [each for each in whole if self._names_each_hop(each, words)]
        readings = [each for each in readings if not _has_loose_end(each.query)]
        readings = [each for each in readings if _gives_what_is_asked(each, lattice)]
        if not readings or readings[0].cost > whole[0].cost + TIE:
            return None
        chosen = choose(readings, lattice, knowledge, gives)
        return self._checked(chosen, gives) if isinstance(chosen, Proposal) else None

    def _drop_chance_names(self, lattice: Lattice) -> None:
        """The facts may name a thing "author", but in the examples that word was wording."""
        words = lattice.words

        def is_wording(claim: Claim) -> bool:
            said = words.words[claim.start : claim.end]
            is_plain = words.typed(claim.start, claim.end).islower()
            return is_plain and all(map(self._glossary.known, said))

        for claims in lattice.starting:
            names = [claim for claim in claims.pop("name", []) if not is_wording(claim)]
            if names:
                claims["name"] = names

    def _names_each_hop(self, reading: Reading, words: Words) -> bool:
        """ "Songs" may be what `^voice` leads to, but only "sang" or "singer" asks for that hop."""
        asked: Counter[str] = Counter()
        assumed: Counter[str] = Counter()
        for claim in reading.claims:
            is_noun = claim.sense.category == "role" and claim.end == claim.start + 1
            is_plain = is_noun and self._glossary.known(words.words[claim.start]) in self._plain
            (assumed if is_plain else asked).update(claim.sense.marks)
        hops = [hop for path in paths_in(reading.query) for hop in _hops(path)]
        taken = Counter(mark for hop in hops for mark in marks_of(Name("").follow(hop)))
        return all(taken[mark] <= asked[mark] for mark in assumed)

    def _checked(self, chosen: Proposal, gives: Gives) -> Proposal | Refusal | None:
        query, question = chosen.query, chosen.question
        terms = [term.text for term in self._glossary.terms(chosen.lattice.words.words)]

        def leaves_out(hops: Hops) -> bool:
            return not self._leave_out.isdisjoint(leave_out_signs(terms, hops[:3]))

        if question is not None and question.target is None:
            if leaves_out(_hops(question.path)):
                query = path_query(question.subject, question.path, None, True)
            proposal = Proposal(query, chosen.claims, chosen.lattice, chosen.notes)
            return proposal if gives(query) else None
        for part in reversed(query.tree()):
            for step in _steps(part):
                if not gives(step):
                    message = (
                        f'No facts answer this: {step} is empty. Missing facts are not a "no".'
                    )
                    return Refusal("empty_region", message)
            name, hops = _way_to(part)
            if name and len(hops) > 1 and leaves_out(hops) and _comes_back(name, hops, gives):
                message = (
                    f"The path {'/'.join(hops)} comes back to {quoted(name)}, which the examples "
                    "leave out, and this question may not. Ask it as a query."
                )
                return Refusal("no_intent", message, near=(query,))
        return chosen


def _hops(path: str) -> Hops:
    """A slash may also stand in a relation's name, or within parentheses."""
    hops, depth = [""], 0
    for token in tokens_of(path):
        depth += (token == "(") - (token == ")")
        if token == "/" and not depth:
            hops.append("")
        else:
            hops[-1] += token
    return tuple(hops)


def _gives_what_is_asked(reading: Reading, lattice: Lattice) -> bool:
    """The answers to "how many singers" must be at the singer's end of a hop, not the song's."""
    for claim in reading.claims:
        is_asked = claim.start > 0 and lattice.words.words[claim.start - 1] in _ASKING
        if is_asked and claim.sense.category == "role":
            edges = [each.sense.edge for each in lattice.starting[claim.start]["role"]]
            hops = {hop_text(edge.relation, edge.backward) for edge in edges if edge is not None}
            return not hops.isdisjoint(_arrivals(reading.query))
    return True


def _arrivals(query: Query) -> set[str]:
    """The hops that lead to the things that `query` gives or counts."""
    found = set()
    while isinstance(query, Step | Pair):
        if isinstance(query, Follow):
            found.add(_hops(query.path)[-1])
            break
        if isinstance(query, Having):
            found.add(reverse(_hops(query.path)[0]))
        query = query.source if isinstance(query, Step) else query.left
    return {hop.removesuffix("+") for hop in found}


def _has_loose_end(query: Query) -> bool:
    """ "X's singer sang which songs" does not ask for the singers who have any song."""
    parts = query.tree()
    is_negated = any(isinstance(part, Without) for part in parts)
    return not is_negated and any(isinstance(p, Having) and p.other is None for p in parts)


def _steps(part: Query) -> list[Query]:
    """What is empty if `part` asks a relation of things that never have it."""
    if isinstance(part, Follow):
        return [part]
    if isinstance(part, Having):
        back = [] if part.other is None else [part.other.follow(f"^({part.path})")]
        return [part.source.follow(part.path), *back]
    if isinstance(part, Where | Top) and isinstance(part.measure, str) and part.measure:
        return [part.source.follow(part.measure)]
    return []


def _way_to(part: Query) -> tuple[str, Hops]:
    """The name that the things of `part` are reached from, if any, and by which hops."""
    hops: Hops = ()
    if isinstance(part, Having) and part.other is not None:
        hops = tuple(map(reverse, reversed(_hops(part.path))))
        part = part.other
    while isinstance(part, Step | Pair):
        if isinstance(part, Follow):
            hops = _hops(part.path) + hops
        part = part.source if isinstance(part, Step) else part.left
    return (part.name if isinstance(part, Name) else ""), hops


def _comes_back(name: str, hops: Hops, gives: Gives) -> bool:
    kept, left_out = [path_query(name, "/".join(hops), None, out) for out in (False, True)]
    return gives(kept) != gives(left_out)
