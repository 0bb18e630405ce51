"""A sense is one thing that some words may mean; a claim says that a span of a prompt means it."""

from decimal import Decimal
from typing import Final, NamedTuple

from ..general.units import Unit
from .edges import Edge

# What a reading pays for each liberty that it takes. Readings within TIE of the best must agree.
TIE: Final = 4
SLIGHT: Final = 2
LOOSE: Final = 6
STEP: Final = 10
FAR: Final = 20

PARTIAL: Final = "partial"  # the form of a column's name that only its value can bear out
OWNED: Final = "owned"  # and of one that says whose it is, as "event details" does
NO_MARKS: Final[frozenset[str]] = frozenset()


class Moment(NamedTuple):
    """A day, month or year as ISO text: its start, and the start of the next. Alike for a time."""

    start: str
    end: str


class Sense:
    """`marks` are traces, such as `hop:owner` or `not`, of which the query must bear one.

    The grammar reads a sense by its `category`, which says which other attributes it has.
    """

    def __init__(
        self, category: str, text: str = "", cost: int = 0, marks: frozenset[str] = NO_MARKS
    ) -> None:
        self.category = category
        self.text = text  # a name, a kind, an operator, a relation or a stem
        self.cost = cost
        self.marks = marks
        self.note = ""  # what the answer must say if this sense is taken
        # Kinds, names, roles and values.
        self.sort = ""
        self.edge: Edge | None = None
        self.spellings: list[str] = []  # of a value, as the facts have it
        self.test: tuple[str, str | int | Decimal | bool] = ("=", True)  # of a flag
        self.needs_noun = False  # as "7" does, to mean room 7
        self.is_own = False  # a flag that was taught for one kind is said of no other
        self.is_row = False  # as "route" names a row of a table called flights
        # Verbs.
        self.backward = False
        self.particle = ""
        self.tense = ""
        self.is_passive = False  # the relation's own name is
        self.depth = ""  # deep or direct, whatever the relation declares
        self.nouns: frozenset[str] = NO_MARKS
        self.doers: frozenset[str] = NO_MARKS  # the nouns of those who do it
        # Numbers, dates and adjectives.
        self.number = Decimal(0)
        self.unit: Unit | None = None
        self.sign = ""  # $, €, £ or %, if the number was written with one
        self.moment: Moment | None = None
        self.measures: list[tuple[Edge, bool, int]] = []  # whether it is turned round, and a cost

    def is_among(self, marks: set[str]) -> bool:
        """Whether a query with these marks bears this sense out."""
        return not self.marks or not marks.isdisjoint(self.marks)

    def __repr__(self) -> str:
        return f"<{self.category} {self.text} {self.edge or self.sort} {self.cost}>"


class Claim:
    """`cost` is for how loosely the words fit, and `form` is that of a verb."""

    def __init__(self, start: int, end: int, sense: Sense, cost: int = 0, form: str = "") -> None:
        self.start = start
        self.end = end
        self.sense = sense
        self.cost = sense.cost + cost
        self.form = form

    def __repr__(self) -> str:
        return f"{self.start}-{self.end}{self.sense}+{self.cost}"


def marked(kind: str, *texts: str) -> frozenset[str]:
    return frozenset([f"{kind}:{text}" for text in texts])
