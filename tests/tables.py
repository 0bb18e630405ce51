"""Look at loaded tables as a person would: by label."""

import csv

import openpyxl

from fsc import ChatRuntime, CognitiveTurnPipeline, load_facts


def cells(facts, name, column):
    """What a column holds for the thing of this label, key or name."""
    tails = [tail for thing in facts.things_called(name) for tail in facts.linked(thing, column)]
    return sorted(map(facts.label, tails))


def labels(facts, kind):
    return sorted(map(facts.label, facts.store.names.of(facts.members(kind))))


def write_folder(folder, tables):
    folder.mkdir()
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    return folder


def write_workbook(path, tables):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in tables.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def rows_in(tables):
    """Each table is rows between slashes."""
    return {name: [row.split(",") for row in text.split("/")] for name, text in tables.items()}


def load_tables(tmp_path, tables):
    return load_facts(write_folder(tmp_path / "data", rows_in(tables)))


def check_question(tmp_path, tables, prompt, answers):
    """In the prompt, ">>" goes between turns.

    With no `answers`, the last question must be refused.
    """
    facts = load_tables(tmp_path, tables)
    *_, turn = map(CognitiveTurnPipeline(ChatRuntime(facts)).run, prompt.split(" >> "))
    if answers is None:
        assert turn.refusal and turn.refusal.reason != "empty_region", turn.reading
    else:
        assert sorted(turn.answers) == answers.split("; "), turn.refusal or turn.reading
