"""What a noun phrase and a clause mean while a question is still being read."""

from decimal import Decimal
from functools import lru_cache
from typing import Final, NamedTuple

from ...query.tree import Every, Measure, Operand, Query
from ..general.nouns import JOBS
from ..lexicon.edges import Edge
from ..lexicon.senses import FAR, LOOSE, Sense

_REMEMBERED: Final = 4_096  # phrases that come straight from the lexicon, of each sort
NO_SORTS: Final[frozenset[str]] = frozenset()
ONCE: Final = ""
REPEATED: Final = "+"
INDIRECT: Final = "(indirect)"  # to the end, less the first hop, which takes two paths to say


class Hop(NamedTuple):
    relation: str
    backward: bool
    repeat: str = ONCE  # or a bound, such as {1,2}
    skips_start: bool = False  # a thing is not its own dependency
    chain: tuple["Hop", ...] = ()  # what it stands for going forward, if it is several


class Filter(NamedTuple):
    """A condition on some things. `op` says which of the other fields count.

    | op | keeps those |
    |---|---|
    | `leads` | from which `hops` lead anywhere, or into `query` |
    | `ends` | from which `hops` lead to something that passes all `parts` |
    | `in` | that are in `query` |
    | `not`, `all`, `any` | that fail the one of `parts`, or pass all or any of them |
    | a comparison | whose `measure` compares so with `value` |
    """

    op: str
    hops: tuple[Hop, ...] = ()
    query: Query | None = None
    parts: tuple["Filter", ...] = ()
    measure: Measure = ""
    value: Operand = ""


class Rank(NamedTuple):
    """`measure` is None until a phrase such as "by area" gives it."""

    n: int
    lowest: bool
    measure: "Measure | None" = None
    by_frequency: bool = False
    is_nth: bool = False  # "the second largest" is not the largest as well


class Things(NamedTuple):
    """A noun phrase.

    A *role*, such as "capital" or "dependencies", is what `edge` leads to from its `owner`. It is
    *closed* once "of Peru" or "Peru's" has said who that is. `bound`, `extreme` and `fold` wait for
    the phrase that these things are attached to: "artists with *the most* albums".
    """

    sorts: frozenset[str] = NO_SORTS  # none for "what" and "who"
    base: Query | None = None
    filters: tuple[Filter, ...] = ()
    rank: Rank | None = None
    edge: Edge | None = None
    repeat: str = ONCE
    owner: "Things | None" = None
    is_closed: bool = False
    bound: tuple[tuple[str, Decimal | Query], ...] = ()
    extreme: Rank | None = None
    fold: str = ""
    options: tuple["Things", ...] = ()
    joiner: str = ""  # of the options: or, and, both or but_not
    form: str = "noun"  # or name, value (a cell that stands for its rows), unsaid or pronoun
    determiner: str = ""  # all, each, some, any, distinct, or rows for a noun such as "route"
    needs_noun: bool = False
    has_namesakes: bool = False  # things of other sorts go by the same name
    has_twins: bool = False  # and so do others of its own
    is_own: bool = False  # a condition that holds of a noun's own row, as "major" does
    is_job: bool = False  # a cell such as "engineer", with no word for its column
    apart_from: Query | None = None  # Ada, in "the same city as Ada"
    used: tuple[str, ...] = ()  # the relations that its conditions start with


class Test(NamedTuple):
    """A comparison that has yet to meet its column. `operand` is a number, a date or a text."""

    op: str
    operand: Sense | None = None
    upper: Sense | None = None  # of a range; or another text that will do
    than: Things | None = None
    adjective: Sense | None = None
    is_of_time: bool = False


class Link(NamedTuple):
    """The words that tie a clause to its noun: "that were not directly owned by"."""

    negated: bool = False
    relative: str = ""
    auxiliary: str = ""
    tense: str = ""
    verb: Sense | None = None
    form: str = ""
    repeat: str | None = None  # None for as far as the relation is declared to go
    preposition: str = ""
    when: Sense | None = None  # "last" or "most recently", before the verb
    is_gap: bool = False  # the other things are the subject: "that X owns"


class Clause(NamedTuple):
    """What is said of a noun: a tie to `other` things, a `test` of its own value, or a `rank`."""

    link: Link
    other: Things | None = None
    test: Test | None = None
    rank: Rank | None = None
    options: tuple["Clause", ...] = ()  # any of which may hold
    than: Things | None = None  # what `other` is compared with, which is then said last


NO_LINK: Final = Link()
ANYTHING: Final = Things()

# Prepositions that no prompt has: "Jazz tracks", "customers by total spent", "the album named X".
COMPOUND: Final = "(compound)"
RANKED_BY: Final = "(ranked by)"
NAMED: Final = "(named)"
WHEREIN: Final = "(wherein)"  # "the state where X is", which needs a subject
IMPLIED: Final = "(implied)"  # among `used`, for a condition on a column that no word names
FROM_TABLE: Final = "(from table) "  # among `used`, before the table whose column it took back
THE_ONE: Final = "(the one)"  # a determiner, for a column such as `hottest_planet` in the singular
OF_PARTS: Final = "(of parts)"  # a determiner, for a measure that only a sum can answer for
OTHER: Final = (
    "other"  # a determiner, for things of the same kind as the noun that they are tied to
)
MORE_THAN: Final = "(more than)"  # a relative, for the noun that stands between those words


@lru_cache(maxsize=_REMEMBERED)
def all_of(sort: str, form: str = "noun") -> Things:
    return Things(frozenset([sort]), Every(sort), form=form)


@lru_cache(maxsize=_REMEMBERED)
def role_of(edge: Edge, depth: str = "") -> Things:
    owner = Things(form="unsaid") if edge.is_open else all_of(edge.source, "unsaid")
    repeat = REPEATED if depth == "deep" or (edge.is_transitive and not depth) else ONCE
    return Things(edge.targets, edge=edge, repeat=repeat, owner=owner)


@lru_cache(maxsize=_REMEMBERED)
def implied_role(edge: Edge) -> Things:
    """A column that no word names, as "oldest" implies an age and "in 2023" a date."""
    return role_of(edge)._replace(determiner="unsaid")


def is_bare(things: Things) -> bool:
    """Whether these are simply all the things of their sort."""
    base = things.base
    is_whole = base is None or (isinstance(base, Every) and things.sorts == {base.kind})
    return is_whole and not (things.filters or things.rank or things.edge or things.options)


def has_used(things: Things, relation: str, table: str) -> bool:
    """Whether a condition of theirs starts with this column. Other tables may have its name."""
    if relation not in things.used:
        return False
    tables = [each for each in things.used if each.startswith(FROM_TABLE)]
    return not tables or FROM_TABLE + table in tables


def is_value(things: Things) -> bool:
    return things.edge is not None and (things.edge.is_value or things.edge.type != "text")


def is_quantity(things: Things) -> bool:
    return (
        things.edge is not None and things.edge.type == "number" and not things.edge.is_identifier
    )


def is_counted(things: Things) -> bool:
    """Whether a number that goes with these says how many they are, and not how large."""
    is_most = things.extreme is not None and things.extreme.by_frequency
    has_number = bool(things.bound) or is_most or things.fold == "count"
    return has_number and (not is_quantity(things) or things.determiner == "distinct")


def is_grouped(role: Things) -> bool:
    """Whether a role's values are narrowed by the rows that share each: "with two airports"."""
    is_ranked = role.rank is not None and not role.rank.by_frequency
    return is_ranked or any(_is_of_group(each) for each in role.filters)


def _is_of_group(filter: Filter) -> bool:
    return bool(filter.hops) or filter.measure != "" or any(map(_is_of_group, filter.parts))


def names_a_relation(link: Link) -> bool:
    return link.verb is not None and link.verb.category in ("verb", "impact")


def with_rank(head: Things, rank: Rank) -> Things:
    """ "Which 3 artists have the most albums?" gives its number before its measure."""
    if len(head.bound) == 1 and head.bound[0][0] == "=" and str(head.bound[0][1]).isdigit():
        return head._replace(rank=rank._replace(n=int(str(head.bound[0][1]))), bound=())
    return head._replace(rank=rank)


def pull_of_last_noun(clause: Clause) -> int:
    """The next clause is likelier to be about that noun, above all if it is "the best" of some."""
    last = clause.options[-1] if clause.options else clause
    things = last.than or last.other or (None if last.test is None else last.test.than)
    if things is None or things.form != "noun":
        return 0
    return FAR if things.rank is not None and things.edge is None else LOOSE


def is_measured(things: Things) -> bool:
    return bool(things.bound or things.extreme or things.fold)


def is_having(link: Link) -> bool:
    return link.verb is None and (link.auxiliary == "have" or link.preposition == "with")


def is_identity(link: Link) -> bool:
    """Whether the link says what a thing is, and not what it is tied to."""
    has_no_tie = link.preposition in ("", "as", NAMED) and link.auxiliary in ("", "be")
    return link.verb is None and has_no_tie and link.relative not in ("whose", "where")


def narrowed(things: Things, *filters: Filter) -> Things:
    return Things(things.sorts, things.base, things.filters + filters, *things[3:])


def negated(filter: Filter) -> Filter:
    return filter.parts[0] if filter.op == "not" else Filter("not", parts=(filter,))


def combined(op: str, filters: list[Filter]) -> Filter:
    return filters[0] if len(filters) == 1 else Filter(op, parts=tuple(filters))


@lru_cache(maxsize=_REMEMBERED)
def cell_of(sense: Sense) -> Things:
    """A value or a flag, as the role that it fills."""
    assert sense.edge is not None
    op, value = sense.test
    equal = [Filter("=", value=text) for text in sense.spellings] or [Filter(op, value=value)]
    cell = narrowed(role_of(sense.edge), combined("any", equal))
    cell = cell._replace(is_job=not JOBS.isdisjoint(sense.edge.words[-1:]))
    return cell._replace(form="value", needs_noun=sense.needs_noun, is_own=sense.is_own)
