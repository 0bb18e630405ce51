"""Links between rows: those that a database or a pack declares, and where they lead."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...errors import InputError
from ...facts.vocabulary import closest, did_you_mean
from .model import HIDDEN, ForeignKey, WideTable
from .texts import MISSING, Texts


@dataclass(frozen=True)
class Link:
    """The `relation` leads from a row to the row of `target` that has the same cells."""

    relation: str
    columns: list[str]
    target: WideTable
    target_columns: list[str]
    is_inferred: bool = False

    @property
    def spoken_for(self) -> list[str]:
        """A column that only tells namesakes apart is still the table's own."""
        return self.columns[:1] if self.is_inferred else self.columns


def declared_links(table: WideTable, tables: Sequence[WideTable], notes: list[str]) -> list[Link]:
    links: dict[str, Link] = {}
    for key in table.foreign_keys:
        if any(name in table.rules.links for name in key.columns):
            continue
        link = _resolved(table, key, tables)
        if link is not None and link.relation not in links:
            links[link.relation] = link
        elif link is None or link != links[link.relation]:
            notes.append(
                f"{table.kind}: the foreign key {', '.join(key.columns)} is not followed to"
                f" {key.target}, as it does not lead to one row of one table."
            )
    for link in [each for each in links.values() if len(each.columns) > 1]:
        for part in _inherited(link, tables):
            if part.relation not in table.rules.links and not part.relation.startswith(HIDDEN):
                links.setdefault(part.relation, part)
    return [*links.values(), *_from_pack(table, tables)]


def _inherited(link: Link, tables: Sequence[WideTable]) -> Iterator[Link]:
    """Each column of a key of several refers to whatever it does in the target's table."""
    for key in link.target.foreign_keys:
        onward = _resolved(link.target, key, tables)
        for own, theirs in zip(link.columns, link.target_columns, strict=True):
            if onward is not None and onward.columns == [theirs]:
                yield Link(own, [own], onward.target, onward.target_columns)


def _resolved(table: WideTable, key: ForeignKey, tables: Sequence[WideTable]) -> Link | None:
    near = [other for other in tables if other.home == table.home]
    named = [other for other in near if other.name == key.target]
    named = named or [other for other in near if other.name.casefold() == key.target.casefold()]
    if not named:
        return None
    target = named[0]
    own = [table.find(name) or "" for name in key.columns]
    theirs = [target.find(name) or "" for name in key.target_columns or target.primary_key]
    if len(own) != len(theirs) or not all(own + theirs) or target.combined(theirs).has_repeats:
        return None
    relation = own[0]
    if len(own) > 1 or relation.startswith(HIDDEN):
        is_only = sum(other.target == key.target for other in table.foreign_keys) == 1
        is_free = is_only and target.kind not in table.columns
        relation = target.kind if is_free else "+".join(own).lstrip(HIDDEN)
    return Link(relation, own, target, theirs)


def _from_pack(table: WideTable, tables: Sequence[WideTable]) -> Iterator[Link]:
    for name, wanted in table.rules.links.items():
        if not wanted:
            continue
        place = f"the pack's tables.{table.name}.links.{name}"
        found = [
            (other, column)
            for other in tables
            for column in other.names
            if wanted in (other.name, other.kind, f"{other.name}.{column}")
        ]
        if not found:
            near = did_you_mean(closest(wanted, [other.name for other in tables])[:1])
            raise InputError(f"{place}: there is no table or column {wanted!r}.{near}")
        found = [(other, own) for other, own in found if not other.columns[own].has_repeats]
        if not found:
            raise InputError(f"{place}: {wanted!r} repeats values, so it does not name one row")
        values = table.columns[name].values
        target, column = max(found, key=lambda pair: _fit(values, *pair))
        yield Link(name, [name], target, [column])


def _fit(values: Texts, target: WideTable, column: str) -> tuple[bool, int]:
    found = int((target.columns[column].rows_of(values) != MISSING).sum())
    return found > 0 and [column] == (target.rules.key or target.primary_key), found
