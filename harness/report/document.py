"""A report as plain blocks, which markdown and HTML both render. All text here is unescaped."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.model.words import counted

FOLD_ROWS = 15
"""The number of rows above which a table is folded."""


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str


@dataclass(frozen=True, slots=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True, slots=True)
class Code:
    text: str
    language: str = "text"


@dataclass(frozen=True, slots=True)
class Alert:
    """A table cell that stands out."""

    text: str


Cell = str | Alert


@dataclass(frozen=True, slots=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    figures: range = range(0)
    """The columns that hold numbers."""


@dataclass(frozen=True, slots=True)
class Picture:
    file: str
    caption: str
    png: bytes


@dataclass(frozen=True, slots=True)
class Fold:
    summary: str
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Bullets | Code | Table | Picture | Fold


def titled(title: str, table: Table) -> list[Block]:
    """The table under its title. A long table is folded, and an empty one is left out."""
    if len(table.rows) > FOLD_ROWS:
        return [Fold(f"{title} ({counted(len(table.rows), 'row')})", [table])]
    return [Paragraph(f"{title}:"), table] if table.rows else []


def some_of(names: Sequence[str], shown: int = 5) -> str:
    rest = f" and {len(names) - shown:,} more" if len(names) > shown else ""
    return ", ".join(names[:shown]) + rest
