"""A database's table or a data frame whose columns are head, relation and tail."""

from ...errors import InputError
from ...facts.builder import FactsBuilder
from ..triples.fact_layout import FIELDS, FactLayout
from .model import WideTable


def plainly_lists_triples(table: WideTable, layout: FactLayout) -> bool:
    names = [name for name in table.names if [name] != table.primary_key]
    is_plain = layout.is_header(names) and layout.is_plain_header(names)
    return is_plain and len(names) == len(FIELDS) and not table.foreign_keys


def add_as_triples(table: WideTable, layout: FactLayout, builder: FactsBuilder) -> None:
    try:
        names = [table.names[column] for column in layout.columns(table.names).values()]
    except ValueError as error:
        raise InputError.at(table.name, None, str(error)) from error
    cells = [table.columns[name].cells(table.height) for name in names]
    for row, fact in enumerate(zip(*cells, strict=True), 1):
        if "" in fact:
            raise InputError.at(table.name, row, f"the {FIELDS[fact.index('')]} is empty")
        builder.add(fact[0], fact[1], fact[2], table.origin, row)
