"""Questions that a schema invites, each with the query that is meant by it."""

import re
from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

import numpy as np

from ..facts.kinds import KindInfo
from ..facts.knowledge import Knowledge
from ..facts.relations import name_words
from ..facts.schema import Join
from ..query.hops import Hop
from ..query.paths import hop_text
from ..query.tree import Aggregate, Query, every, name
from ..ratification.english import plural_phrase
from ..ratification.inflection import ends_in_s, without_s
from ..reply.path_words import HopWords
from ..reply.phrasing import kind_noun, plural
from ..reply.reading import reading_of
from .samples import Samples

# So that a large index is described at once, a question reads all of a relation, or follows it
# to the end, only if it has no more facts than these.
_MOST_FACTS_READ: Final = 200_000
_MOST_FACTS_WALKED: Final = 3_000
_MOST_FACTS_BELOW_ROOT: Final = 50_000
_HANDFUL: Final = 5
_FEW_CLASSES: Final = 30
# A question about these can be put between double quotes in a shell.
_PLAIN_NAME: Final = re.compile(r'[\w@][^"$`\\!?\x00-\x1f]{0,49}')
# Numbers that nobody adds up.
_CODES: Final = frozenset(
    "id code codes no number zip postcode phone fax year latitude longitude lat lon lng".split()
)


class Draft(NamedTuple):
    """`wordings` are ways to ask for `query`, the most natural first."""

    query: Query
    wordings: list[str]
    most_answers: int = 60


Shape = Callable[[Join], Iterator[Draft]]


class Drafts:
    """`shapes` pairs each shape of question with the joins that suit it, the best first."""

    def __init__(self, knowledge: Knowledge, samples: Samples) -> None:
        self._knowledge, self._facts, self._samples = knowledge, knowledge.facts, samples
        joins = sorted(self._facts.schema.joins, key=self._interest)
        links = [join for join in joins if join.target or not join.source]
        values = [join for join in joins if join.source and not join.target]
        values = [join for join in values if join.relation not in self._identifying(join.source)]
        small = [join for join in joins if self._is_small(join)]
        between_kinds = [join for join in small if join.source and join.target]
        amounts = [join for join in values if self._is_small(join) and _is_amount(join)]
        classes = [join for join in values if self._is_small(join) and _is_class(join)]
        classes.sort(key=lambda join: join.tails > _FEW_CLASSES)
        self.shapes: list[tuple[Shape, list[Join]]] = [
            (self._all_below_root, list(filter(self._is_transitive, links))),
            (self._heads, links),
            (self._tails, links + classes + values),
            (self._highest, amounts),
            (self._most_linked, between_kinds),
            (self._count_in_class, classes),
            (self._unlinked, between_kinds),
            (self._count_per_class, classes),
            (self._average, amounts),
            (self._above, amounts),
            (self._count_of_heads, links),
            (self._yes, links),
            (self._count, [join for join in small if join.source]),
        ]

    def _interest(self, join: Join) -> tuple[bool, bool, bool, int]:
        """People ask about things that have names, and most of all about long chains."""
        info = self._facts.kind_info.get(join.source)
        is_nameless = info is not None and not info.label
        is_wordy = len(name_words(join.relation.replace(".", " "))) > 2
        return is_nameless, not self._is_transitive(join), is_wordy, -join.heads

    def _identifying(self, kind: str) -> list[str]:
        info = self._facts.kind_info.get(kind, KindInfo())
        return info.key + info.label

    def _is_small(self, join: Join) -> bool:
        return self._facts.column(join.relation).count <= _MOST_FACTS_READ

    def _is_transitive(self, join: Join) -> bool:
        return any(each.is_transitive for each in self._knowledge.relations.matching(join.relation))

    def _path(self, join: Join, backward: bool = False) -> str:
        """As far as a plain question follows the relation, unless that may be very far."""
        relation = self._knowledge.relations.resolve(join.relation)
        is_short = self._facts.column(join.relation).count <= _MOST_FACTS_WALKED
        return hop_text(relation, backward, is_short and self._is_transitive(join))

    def _words(self, join: Join) -> HopWords:
        most = None if self._path(join).endswith("+") else 1
        return HopWords(Hop(join.relation, False, 1, most), self._knowledge)

    def _many(self, kind: str) -> str:
        return plural(kind_noun(kind, self._facts)) if kind else "things"

    def _one(self, kind: str) -> str:
        noun = kind_noun(kind, self._facts)
        return next(iter(without_s(noun)), noun) if plural(noun) == noun else noun

    def _is_sayable(self, thing: str) -> bool:
        label, sort = self._facts.label(thing), self._facts.schema.sort_of(thing)
        is_bare_id = bool(sort) and label.startswith(f"{sort}:")
        return not is_bare_id and _PLAIN_NAME.fullmatch(label) is not None

    def _named(self, join: Join, tails: bool) -> list[tuple[str, str]]:
        """Things at one end with their labels. Those with a handful of facts come first."""
        things = dict.fromkeys(fact[tails] for fact in self._samples.of(join))
        degrees = {thing: self._samples.degree(thing, join.relation, tails) for thing in things}
        named = [
            (thing, self._facts.label(thing))
            for thing in things
            if self._is_sayable(thing) and degrees[thing] <= _MOST_FACTS_READ
        ]
        return sorted(named, key=lambda each: (abs(degrees[each[0]] - _HANDFUL), len(each[1])))

    def _have(self, join: Join, label: str) -> list[str]:
        """What is said of the heads of the facts whose tail is `label`."""
        words = self._words(join)
        if not words.noun:
            return [f"{words.verb_for(True)} {label}"]
        said = [f"have the {words.noun} {label}"]
        if words.is_implied and join.source != join.target:
            return [f"does the {words.noun} {label} have", *said]
        is_verb = join.source == join.target and ends_in_s(words.noun)  # as `borders` is
        return [f"{plural_phrase(words.noun)} {label}", *said] if is_verb else said

    def _all_below_root(self, join: Join) -> Iterator[Draft]:
        """All that an application pulls in. Watched, it names whatever is new among them."""
        column = self._facts.column(join.relation)
        if column.count > _MOST_FACTS_BELOW_ROOT:
            return
        roots = self._facts.store.names.of(np.setdiff1d(column.heads, column.tails))
        if len(roots) == 1 and self._is_sayable(roots[0]) and not self._words(join).noun:
            query = name(roots[0]).follow(self._path(join).removesuffix("+") + "+")
            yield Draft(query, [reading_of(query, self._knowledge)], column.count)

    def _heads(self, join: Join) -> Iterator[Draft]:
        for thing, label in self._named(join, tails=True):
            query: Query = name(thing).follow(self._path(join, backward=True))
            wordings = [f"Which {self._many(join.source)} {x}?" for x in self._have(join, label)]
            if join.source:
                query = every(join.source) & query
            elif not self._words(join).noun:
                wordings.insert(0, reading_of(query, self._knowledge))
            yield Draft(query, wordings)

    def _count_of_heads(self, join: Join) -> Iterator[Draft]:
        for thing, label in self._named(join, tails=True)[1:]:
            heads = name(thing).follow(self._path(join, backward=True))
            query = (every(join.source) & heads if join.source else heads).count()
            many = self._many(join.source)
            yield Draft(query, [f"How many {many} {said}?" for said in self._have(join, label)])

    def _tails(self, join: Join) -> Iterator[Draft]:
        noun = self._words(join).noun
        for thing, label in self._named(join, tails=False):
            query = name(thing).follow(self._path(join))
            is_plural = self._samples.degree(thing, join.relation, False) > 1
            if not noun:
                yield Draft(query, [reading_of(query, self._knowledge)])
            elif is_plural:
                yield Draft(query, [f"What are the {plural(noun)} of {label}?"])
            else:
                yield Draft(query, [f"What is the {noun} of {label}?"])

    def _yes(self, join: Join) -> Iterator[Draft]:
        for head, tail in self._samples.of(join):
            if self._is_sayable(head) and self._is_sayable(tail) and not self._words(join).noun:
                query = name(head).follow(self._path(join)) & name(tail)
                yield Draft(query, [reading_of(query, self._knowledge)])

    def _highest(self, join: Join) -> Iterator[Draft]:
        query = every(join.source).top(1, self._path(join))
        which, noun = f"Which {self._one(join.source)} has the", _noun(join)
        extremes = ["most", "highest"] if ends_in_s(noun) else ["highest"]
        yield Draft(query, [f"{which} {extreme} {noun}?" for extreme in extremes])

    def _average(self, join: Join) -> Iterator[Draft]:
        question = f"What is the average {_noun(join)} of the {self._many(join.source)}?"
        yield Draft(every(join.source).mean(self._path(join)), [question])

    def _above(self, join: Join) -> Iterator[Draft]:
        things, path = every(join.source), self._path(join)
        question = f"How many {self._many(join.source)} have {_noun(join)} above the average?"
        yield Draft(things.where(path, ">", things.mean(path)).count(), [question])

    def _most_linked(self, join: Join) -> Iterator[Draft]:
        words, one = self._words(join), self._one(join.target)
        if words.is_implied and join.facts > join.tails:
            count = Aggregate("count", self._path(join, backward=True), every(join.source))
            question = f"Which {one} has the most {self._many(join.source)}?"
            yield Draft(every(join.target).top(1, count), [question])
        elif join.facts > join.heads:
            count = Aggregate("count", self._path(join), every(join.target))
            verb = words.verb_for(False).removesuffix(f" {one.lower()}")  # as in `provides_api`
            most = f"{verb} the most {self._many(join.target)}"
            most = f"has the most {plural(words.noun)}" if words.noun else most
            question = f"Which {self._one(join.source)} {most}?"
            yield Draft(every(join.source).top(1, count), [question])

    def _unlinked(self, join: Join) -> Iterator[Draft]:
        words, heads, tails = self._words(join), every(join.source), every(join.target)
        if words.is_implied:
            query = tails - tails.having(self._path(join, backward=True), heads)
            question = f"Which {self._many(join.target)} have no {self._many(join.source)}?"
            yield Draft(query, [question])
        none = f"{words.verb_for(True)} no {self._many(join.target)}"
        none = f"have no {words.noun}" if words.noun else none
        query = heads - heads.having(self._path(join), tails)
        yield Draft(query, [f"Which {self._many(join.source)} {none}?"])

    def _count_in_class(self, join: Join) -> Iterator[Draft]:
        many = self._many(join.source)
        for value, label in self._named(join, tails=True):
            query = every(join.source).having(self._path(join), name(value)).count()
            yield Draft(query, [f"How many {many} {said}?" for said in self._have(join, label)])

    def _count_per_class(self, join: Join) -> Iterator[Draft]:
        things = every(join.source)
        count = Aggregate("count", self._path(join, backward=True), things)
        question = f"How many {self._many(join.source)} are there per {_noun(join)}?"
        yield Draft(things.follow(self._path(join)).table(count), [question])

    def _count(self, join: Join) -> Iterator[Draft]:
        yield Draft(every(join.source).count(), [f"How many {self._many(join.source)} are there?"])


def _noun(join: Join) -> str:
    return " ".join(name_words(join.relation))


def _is_amount(join: Join) -> bool:
    is_code = not _CODES.isdisjoint(name_words(join.relation)) or join.relation[-1].isdigit()
    is_single = join.facts == join.heads
    return join.type == "number" and join.tails > 2 and is_single and not is_code


def _is_class(join: Join) -> bool:
    """Whether the values sort things into a few groups."""
    return join.type == "text" and not join.is_flag and 1 < join.tails <= join.heads * 2 // 3
