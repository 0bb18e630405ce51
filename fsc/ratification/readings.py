"""Ways to read a question that leave no word over, and the choice between them."""

from typing import Final

from ..facts.vocabulary import Vocabulary, either, quoted
from ..query.intent import Intent, Refusal, path_query
from .grammar import Grammar
from .templates import Template
from .words import Mention, Words

_MAX_CHAINS: Final = 200  # ways to peel one gap; only nouns that overlap give more than a few


class Chain:
    """Words `start` to `end`, then some hops: "Ada" and spouse, for "Ada's spouse"."""

    def __init__(self, start: int, end: int, inner: list[str], outer: list[str], rank: int) -> None:
        self.start = start
        self.end = end
        self.inner = inner  # from "'s N", which binds tighter than "the N of"
        self.outer = outer
        self.rank = rank


class Reading:
    def __init__(
        self, template: Template, subject: Mention, target: Mention | None, chain: Chain | None
    ) -> None:
        self.template = template
        self.subject = subject
        self.target = target
        self.path = template.path
        self.rank = template.rank
        if chain is not None:
            self.path = "/".join([hop for hop in [*chain.inner, *chain.outer, self.path] if hop])
            self.rank += chain.rank

    def precedence(self) -> tuple[int, int, bool]:
        """The longest names, then a relation's own wording, then an exact name."""
        subject, target = self.subject, self.target
        length = subject.end - subject.start + (0 if target is None else target.end - target.start)
        return (-length, self.rank, not subject.exact)

    def meaning(self) -> str:
        to = "" if self.target is None else f" to {either(self.target.names)}"
        return f"{self.path} from {either(self.subject.names)}{to}"

    def intent(self, words: Words, accounted: list[str]) -> Intent | Refusal:
        for mention in (self.subject, self.target):
            if mention is not None and len(mention.names) > 1:
                return ambiguous_name(words, mention)
        target = None if self.target is None else self.target.names[0]
        query = path_query(self.subject.names[0], self.path, target, self.template.excludes_subject)
        return Intent(query, accounted)


def ambiguous_name(words: Words, mention: Mention) -> Refusal:
    typed = quoted(words.typed(mention.start, mention.end))
    choices = either(mention.names)
    return Refusal("ambiguous_subject", f"{typed} may mean {choices}. Ask with one of these.")


def choose(readings: list[Reading], words: Words) -> Intent | Refusal:
    """The best of some readings, or a refusal if two that differ are as good."""
    best = readings[0]
    if len(readings) > 1:
        best = min(readings, key=Reading.precedence)
        tied = [reading for reading in readings if reading.precedence() == best.precedence()]
        meanings = sorted({reading.meaning() for reading in tied})
        if len(meanings) > 1:
            return Refusal(
                "no_intent",
                f"This can be read in more than one way: {'; '.join(meanings[:5])}. "
                "Put the name in [brackets], or ask with a path.",
            )
    return best.intent(words, words.words)


def literal_readings(
    templates: list[Template], words: Words, vocabulary: Vocabulary
) -> list[Reading]:
    readings = []
    for template in templates:
        end = len(words.words) - len(template.after)
        subject = words.name_in(len(template.before), end, vocabulary)
        if subject is not None:
            readings.append(Reading(template, subject, None, None))
    return readings


def derived_readings(
    grammar: Grammar, words: Words, plain: list[str], vocabulary: Vocabulary
) -> list[Reading]:
    readings = []
    for template in grammar.questions.fitting(plain, 0):
        gaps: list[tuple[int, int, Mention | None]] = []
        if template.middle is None:
            gaps.append((len(template.before), len(plain) - len(template.after), None))
        else:
            for start, end, second, last in template.gaps(plain, 0):
                target = words.name_in(second, last, vocabulary)
                if target is not None:
                    gaps.append((start, end, target))
        for start, end, object_named in gaps:
            for chain in chains(grammar, words, plain, start, end):
                if template.path or chain.inner or chain.outer:
                    subject = words.name_in(chain.start, chain.end, vocabulary)
                    if subject is not None:
                        readings.append(Reading(template, subject, object_named, chain))
    return readings


def chains(grammar: Grammar, words: Words, plain: list[str], start: int, end: int) -> list[Chain]:
    """Words `start` to `end` whole, and with each run of "the N of" and "'s N" peeled off."""
    found = [Chain(start, end, [], [], 0)]
    for chain in found:
        if len(found) > _MAX_CHAINS:
            return []
        first = words.after_article(chain.start, chain.end)
        for length in range(1, min(grammar.longest_noun, chain.end - first - 2) + 1):
            of, mark = first + length, chain.end - length - 1
            if plain[of] == "of" and not chain.inner:
                for hop, rank in _best_hops(grammar, plain[first:of]):
                    outer = [hop, *chain.outer]
                    found.append(Chain(of + 1, chain.end, [], outer, chain.rank + rank))
            if plain[mark] in ("'s", "'", "’"):
                for hop, rank in _best_hops(grammar, plain[mark + 1 : chain.end]):
                    inner = [hop, *chain.inner]
                    found.append(Chain(chain.start, mark, inner, chain.outer, chain.rank + rank))
    return found


def _best_hops(grammar: Grammar, noun: list[str]) -> list[tuple[str, int]]:
    hops = grammar.nouns.get(tuple(noun), {})
    return [(hop, rank) for hop, rank in hops.items() if rank == min(hops.values())]
