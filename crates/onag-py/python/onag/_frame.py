"""The table that a sweep returns."""

from __future__ import annotations

import html
from collections.abc import Callable, Iterator
from functools import cached_property
from importlib import import_module
from typing import Any

from . import _core
from ._cells import Cells

_SHOWN_ROWS = 30


class Table:
    """The rows of a sweep. Iterating gives each as a dict, and `str` gives the CSV.

    A cell has the type that its property or function gives, and a variable's is the object that
    was given.
    """

    def __init__(self, read: Callable[[], bytes], cells: Cells) -> None:
        self._read, self._cells = read, cells
        self._columns: dict[str, list[Any]] = {}

    @cached_property
    def _texts(self) -> dict[str, list[str]]:
        columns = zip(*_core.read_table(self._read()), strict=True)
        return {name: cells for name, *cells in columns}

    def _column(self, name: str) -> list[Any]:
        if name not in self._columns:
            texts = self._texts[name]
            self._columns[name] = self._cells.column(self.columns.index(name), name, texts)
        return self._columns[name]

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return list(self._texts)

    def __getitem__(self, column: str) -> list[Any]:
        """Return the cells of a column."""
        return list(self._column(column))

    def __len__(self) -> int:
        return len(next(iter(self._texts.values())))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        rows = zip(*map(self._column, self._texts), strict=True)
        return (dict(zip(self._texts, row, strict=True)) for row in rows)

    def __eq__(self, other: object) -> bool:
        return self._read() == other._read() if isinstance(other, Table) else NotImplemented

    def __str__(self) -> str:
        return self._read().decode()

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {', '.join(self.columns)}>"

    def to_pandas(self) -> Any:
        """Return it as a pandas frame, in which fractions and games stay exact."""
        return import_module("pandas").DataFrame({name: self[name] for name in self._texts})

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Any) -> str:
            return (
                "<tr>" + "".join(f"<{tag}>{html.escape(str(x))}</{tag}>" for x in cells) + "</tr>"
            )

        shown = zip(*(cells[:_SHOWN_ROWS] for cells in self._texts.values()), strict=True)
        rows = [row("th", self.columns), *(row("td", each) for each in shown)]
        more = f"<p>{len(self)} rows in all</p>" if len(self) > _SHOWN_ROWS else ""
        # These classes keep a notebook from reading a `$` in a cell as TeX.
        return f'<table class="tex2jax_ignore mathjax_ignore">{"".join(rows)}</table>{more}'
