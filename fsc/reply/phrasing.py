"""The parts that a reading is made of: nouns, clauses and noun phrases."""

from typing import NamedTuple

from ..facts.fact_set import Facts
from ..facts.relations import name_words
from ..ratification.inflection import ends_in_s, noun_forms


class Clause(NamedTuple):
    """What is said of some things, and its denial."""

    said: str
    denied: str

    def negated(self) -> "Clause":
        return Clause(self.denied, self.said)

    def closed(self) -> "Clause":
        """With a comma if it holds another clause, so that the next is not read as part of it."""
        is_open = any(word in self.said[4:] for word in (" that ", " whose ", " with the "))
        mark = "," if is_open and not self.said.endswith((",", ")")) else ""
        return Clause(self.said + mark, self.denied + mark)


class Phrase(NamedTuple):
    """A noun phrase: the `head`, if there is one, narrowed by `clauses`."""

    head: str = ""
    clauses: tuple[Clause, ...] = ()
    is_plural: bool = True
    is_whole: bool = False  # the head has its article, and takes no clause as it stands

    def text(self) -> str:
        return self.head if self.is_whole else f"the {self.bare()}"

    def bare(self) -> str:
        """With no article, as after "the number of"."""
        if self.is_whole:
            return f"things among {self.head}"
        said = [clause.said for clause in self.clauses]
        return f"{self.head or 'things'} {' and '.join(said)}".strip().replace(" and (", " (")

    def inner(self) -> str:
        """For use inside another phrase, where it must be clear which clause belongs to which."""
        return f"({self.text()})" if len(self.clauses) > 1 else self.text()

    def narrowed(self, *clauses: Clause) -> "Phrase":
        if not clauses:
            return self
        if self.is_whole:
            return Phrase(self.bare(), clauses)
        noun, of, owners = self.head.partition(" of the ")
        if of and not self.clauses and "(" not in noun:  # or the clause may seem to be about those
            return Phrase(f"{noun} (of the {owners})", clauses)
        return Phrase(self.head, (*map(Clause.closed, self.clauses), *clauses))


def plural(noun: str) -> str:
    head = noun.partition(" of ")[0].rpartition(" ")[2]
    is_plural = ends_in_s(head) or head in ("no", "num") or noun.endswith(("people", "children"))
    return noun if is_plural else noun_forms(noun)[-1]


def kind_noun(kind: str, facts: Facts) -> str:
    """A lone table's things are "rows", unless its file or folder says what they are."""
    words = facts.kind_info[kind].words if kind == "row" and kind in facts.kind_info else []
    kind = next((word for word in reversed(words) if ends_in_s(word) and word != "facts"), kind)
    return kind if kind.isupper() else " ".join(name_words(kind)) or kind


def article(noun: str) -> str:
    return noun if plural(noun) == noun else f"{'an' if noun[0] in 'aeio' else 'a'} {noun}"
