"""The other columns of a corpus's documents, read once."""

import numpy as np
import pyarrow.compute as pc

from w2v_core.analysis.groups.columns import family_column
from w2v_core.analysis.groups.design import Design
from w2v_core.caching import remembered
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.grouping import Column, by_value
from w2v_core.corpus.numbers import numbers_in
from w2v_core.corpus.parts import cells_of
from w2v_core.corpus.table import Table

DOCUMENT = "document"
_MOST_DISTINCT = 0.7  # of the documents; a column with more values names them, as a title does


@remembered(32, lambda table, corpus, name: (table.folder, corpus, name))
def column_of(table: Table, corpus: Corpus, name: str) -> Column:
    numbers = numbers_in(cells := cells_of(table, corpus, name), name)
    return by_value(cells) if numbers is None else numbers


@remembered(4, lambda table, corpus: (table.folder, corpus))
def grouping_columns(table: Table, corpus: Corpus) -> dict[str, Column]:
    """Those that put documents into groups: no titles, texts or running numbers, and none with a single value."""
    found = {}
    for name in table.columns:
        cells = None if name == corpus.column else table.cells_at(name, corpus.rows)
        if cells is not None and (distinct := pc.count_distinct(cells).as_py()) > 1:
            few = distinct <= _MOST_DISTINCT * corpus.documents
            if few or _are_dates(name, table, corpus):
                found[name] = column_of(table, corpus, name)
    return found


def _are_dates(name: str, table: Table, corpus: Corpus) -> bool:
    years = numbers_in(table.cells_at(name, corpus.rows[:50]).to_pylist(), name)
    return years is not None and bool(np.nanmin(years) >= 1000 and np.nanmax(years) < 3000)


def with_families(table: Table, design: Design, unit: str | None) -> tuple[Design, str | None]:
    """With the column whose documents count as one: the `unit`, none for DOCUMENT, or else any that clearly is such."""
    if unit == DOCUMENT:
        return design, None
    name = table.column(unit) if unit else family_column(design, grouping_columns(table, design.corpus))
    if name is None:
        return design, None
    return design.in_families(by_value(cells_of(table, design.corpus, name)).labels), name
