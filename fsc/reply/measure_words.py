"""The words for a measure, and for a comparison with it."""

import re
from collections.abc import Callable
from typing import Final

from ..facts.knowledge import Knowledge
from ..facts.relations import name_words
from ..facts.vocabulary import quoted
from ..query.hops import hops_of
from ..query.tree import Aggregate, Every, Measure, Query, Where, literal
from ..ratification.inflection import ends_in_s, without_s
from .path_words import HopWords, followed
from .phrasing import Clause, Phrase, plural

_FUNCTIONS: Final = {"sum": "total", "mean": "average", "min": "lowest", "max": "highest"}
_FUNCTIONS_OF_DATES: Final = {"min": "earliest", "max": "latest"}
_TESTS: Final = {
    "=": "is",
    "!=": "is other than",
    "<": "is less than",
    "<=": "is at most",
    ">": "is greater than",
    ">=": "is at least",
    "contains": "contains",
    "starts_with": "starts with",
    "ends_with": "ends with",
}
_TESTS_OF_DATES: Final = {
    "=": "is in",
    "!=": "is outside",
    "<": "is before",
    "<=": "is no later than",
    ">": "is after",
    ">=": "is no earlier than",
}
_COUNTS: Final = {
    "=": "exactly",
    "<": "fewer than",
    "<=": "at most",
    ">": "more than",
    ">=": "at least",
}
_ADJECTIVE: Final = re.compile(r"is .+|\w{3,}(ed|ive|able|ible|dent)")
_THEM: Final = Phrase("them", is_whole=True)


class MeasureWords:
    """`things` words a query inside the measure."""

    def __init__(
        self, measure: Measure, knowledge: Knowledge, things: Callable[[Query], Phrase]
    ) -> None:
        self._knowledge = knowledge
        path = measure.path if isinstance(measure, Aggregate) else measure
        hops = hops_of(path)
        self._path = path
        self._hops = None if hops is None else [HopWords(hop, knowledge) for hop in hops]
        self.counted = ""  # what it is the number of, if it is a count
        self.holds_dates = bool(self._hops and self._hops[-1].holds_dates)
        self.noun = self._value_noun()
        self._among: Phrase | None = None
        if isinstance(measure, Aggregate):
            among = self._among = None if measure.among is None else things(measure.among)
            if measure.function == "count":
                self.counted, self.holds_dates = self._counted().bare(), False
                self.noun = f"number of {self.counted}"
            else:
                is_said = among is None or (
                    isinstance(measure.among, Every) and among.head in self.noun
                )
                self.noun = self.folded(measure.function)
                self.noun += "" if among is None or is_said else f" of {among.inner()}"

    def folded(self, function: str) -> str:
        """As in "average size"."""
        word = _FUNCTIONS_OF_DATES.get(function) if self.holds_dates else None
        word = word or _FUNCTIONS[function]
        if self.noun.startswith(word):
            return f"{function.replace('mean', 'average')} of the {self.noun}"
        return f"{word} {self.noun}" if self._path or self.counted else word

    def extreme(self, lowest: bool, is_plural: bool) -> str:
        """As in "with the most albums", or "with the lowest size"."""
        if not self.counted:
            best = self.folded("min" if lowest else "max")
            return f"with the {best}" if self._path else f"with the {best} value"
        amount = "the fewest" if lowest else "the most"
        acting = self._acting_on(amount, is_plural)
        return f"with {amount} {self.counted}" if acting is None else acting.said

    def _acting_on(self, amount: str, is_plural: bool) -> Clause | None:
        """A count along one verb, as in "that depend on at least 3 things"."""
        if self._hops is None or len(self._hops) != 1 or self._hops[0].noun:
            return None
        words, others = self._hops[0], f"{amount} {self._among.bare() if self._among else 'things'}"
        if words.hop.backward:
            said = f"{others} {words.verb_for(True)}{words.depth}"
            return Clause(f"that {said}", f"for which it is not so that {said} them")
        said, denied = (f"that {words.verb_for(is_plural, no)} {others}" for no in (False, True))
        return Clause(said + words.depth, denied + words.depth)

    def comparison(self, query: Where, other: str) -> Clause:
        """`other` is the value in words, if it is a query."""
        op, value = query.op, query.value
        if self.counted and op in _COUNTS and not other and not isinstance(value, str):
            amount = f"{_COUNTS[op]} {literal(value)}"
            is_one = value == 1 and " " not in self.counted and ends_in_s(self.counted)
            had = f"have {amount} {without_s(self.counted)[0] if is_one else self.counted}"
            return self._acting_on(amount, True) or Clause(f"that {had}", f"that do not {had}")
        if isinstance(value, bool) and op == "=" and _ADJECTIVE.fullmatch(self.noun):
            quality = self.noun.removeprefix("is ")
            clause = Clause(f"that are {quality}", f"that are not {quality}")
            return clause if value else clause.negated()
        test = _TESTS[op]
        if self.holds_dates and op in _TESTS_OF_DATES:
            is_period = not other and len(str(value)) < len("2024-01-31")
            test = test if op in ("=", "!=") and not is_period else _TESTS_OF_DATES[op]
            other = other or str(value)
        shown = other or (quoted(value) if isinstance(value, str) else literal(value).lower())
        if op == "=" and isinstance(value, str) and self.noun == plural(self.noun):
            whose = f"whose {self.noun}"
            return Clause(f"{whose} include {shown}", f"{whose} do not include {shown}")
        verb, space, rest = test.partition(" ")
        denial = f"is not{space}{rest}" if verb == "is" else f"does not {verb[:-1]}{space}{rest}"
        is_of_size = not query.measure and op in ("<", "<=", ">", ">=")
        noun = "value" if is_of_size else self.noun
        return Clause(f"whose {noun} {test} {shown}", f"whose {noun} {denial} {shown}")

    def _value_noun(self) -> str:
        """As in "size", "owner's size" or "size of their hosts"."""
        hops = self._hops
        if hops is None or (hops and hops[-1].hop.backward):
            return f"value along the path {self._path}"
        nouns = [(w.noun or " ".join(name_words(w.hop.relation))) + w.depth for w in hops]
        if any(words.hop.backward for words in hops):
            holders = self._ends(hops[:-1])
            return f"{nouns[-1]} of {'the' if holders.clauses else 'their'} {holders.bare()}"
        owners = [noun + ("'" if noun.endswith("s") else "'s") for noun in nouns[:-1]]
        return " ".join(owners + nouns[-1:]) or "name"

    def _ends(self, hops: list[HopWords] | None) -> Phrase:
        """What some hops lead to from each thing."""
        last = hops[-1] if hops else None
        if hops is None or last is None:
            ends = followed(_THEM, self._path, self._knowledge)
        elif last.noun and len(hops) == 1 and not last.hop.backward:
            ends = Phrase(last.forward_noun(True) + last.depth)
        elif all(each.is_implied and not each.depth for each in hops) and last.end_noun():
            ends = Phrase(last.end_noun())
        elif last.noun and len(hops) == 1:
            role = f"with that {last.forward_noun(False)}{last.depth}"
            ends = Phrase(last.holders, (Clause(role, ""),))
        else:
            ends = _THEM
            for words in hops:
                ends = words.ends(ends)
        said = [clause.said.replace("that them ", "that they ") for clause in ends.clauses]
        return ends._replace(clauses=tuple(Clause(text, "") for text in said))

    def _counted(self) -> Phrase:
        ends, among = self._ends(self._hops), self._among
        if among is None:
            return ends
        if not among.is_whole and ends.head in ("", among.head):
            return among.narrowed(*ends.clauses)
        return ends.narrowed(Clause(f"among {among.inner()}", ""))
