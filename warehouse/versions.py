"""Large sets of rows that change a little each night: the facts, and sets of names.

A *line* is one version stored whole, and then the steps that lead on from it, each the rows that
were added or removed. Once its changes pass a quarter of its size, the next version starts a new
line. So a version takes about as long to read however many nights came before it.
"""

from dataclasses import dataclass
from typing import Final

from .database import Connection, Row, count, fetch, sql_text

_MOST_CHANGED_SHARE: Final = 0.25
_LINES_TRIED: Final = 3


@dataclass(frozen=True)
class Versioned:
    """The tables `kind`_lines, _changes and _versions, and the view `kind`_rows over them.

    `key` are the columns that make a row what it is. Other `columns` stay as first stored.
    """

    kind: str
    key: str
    columns: str

    def view(self) -> str:
        return sql_text("version_rows").format(**vars(self))

    def store(self, db: Connection, digest: str, rows: str) -> None:
        """Keep the result of the query `rows` as the version `digest`."""
        size = count(db, f"({rows})")
        for last in self._ends_of_lines(db, size):
            changes = last["changes"] + self._find_changes(db, last["digest"], rows)
            if changes <= size * _MOST_CHANGED_SHARE:
                place = [last["line"], last["step"] + 1]
                insert = f"INSERT INTO {self.kind}_changes BY NAME SELECT ? AS line, ? AS step, *"
                db.execute(f"{insert} FROM changed", place)
                break
        else:
            place, changes = [digest, 0], 0
            insert = f"INSERT INTO {self.kind}_lines BY NAME SELECT ? AS line, *"
            db.execute(f"{insert} FROM ({rows})", [digest])
        version = [digest, *place, size, changes]
        db.execute(f"INSERT INTO {self.kind}_versions VALUES (?, ?, ?, ?, ?)", version)

    def _ends_of_lines(self, db: Connection, size: int) -> list[Row]:
        """The last versions of the likeliest lines: the nearest in size, to 2%, then the latest."""
        query = f"""
            FROM {self.kind}_versions
            QUALIFY step = max(step) OVER (PARTITION BY line)
                AND changes + abs(size - $size) <= $size * {_MOST_CHANGED_SHARE}
            ORDER BY abs(size - $size) * 50 // greatest($size, 1), rowid DESC LIMIT {_LINES_TRIED}
        """
        return fetch(db, query, size=size)

    def _find_changes(self, db: Connection, digest: str, rows: str) -> int:
        old = f"SELECT {self.key} FROM {self.kind}_rows WHERE digest = $digest"
        query = f"""
            CREATE OR REPLACE TEMP TABLE changed AS
            SELECT true AS is_added, * FROM ({rows}) ANTI JOIN ({old}) USING ({self.key})
            UNION ALL BY NAME
            SELECT false AS is_added, * FROM ({old}) ANTI JOIN ({rows}) USING ({self.key})
        """
        db.execute(query, {"digest": digest})
        return count(db, "changed")


FACTS: Final = Versioned("fact", "head, relation, tail", "head, relation, tail, origin")
NAMES: Final = Versioned("name", "name", "name")
