"""The tests between groups of documents, with what is slow about them kept: beside the corpus, or in memory."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_128_digest

from w2v_core.analysis.groups.design import Design
from w2v_core.analysis.groups.names import capitalised_uses
from w2v_core.analysis.groups.space import Space, fitted_table
from w2v_core.analysis.groups.survey import Survey
from w2v_core.caching import remembered
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.grouping import Grouping
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.storage.integrity import index_file
from w2v_core.workspace import corpora
from w2v_core.workspace.columns import with_families
from w2v_core.workspace.entry import Entry


@remembered(3, lambda corpus: corpus)
def space_of(corpus: Corpus) -> Space:
    path = index_file(corpus.folder / "contexts.npy", lambda scratch: np.save(scratch, fitted_table(corpus)))
    return Space(corpus, np.load(path))


@remembered(6, lambda table, design, names: (design.corpus, _digest(design), names))
def survey_of(table: Table, design: Design, names: bool) -> Survey:
    with ThreadPoolExecutor(1) as helper:  # at a text's first question, each takes a second
        space = helper.submit(space_of, design.corpus)
        capitalised = None if names else _capitalised_of(table, design.corpus)
    return Survey(space.result(), design, capitalised)


def survey_between(first: Entry, second: Entry) -> Survey | None:
    """For two models from one text: of the documents that only one has, or of a part and the rest of its whole.

    None if the text is gone, or either group is too small.
    """
    with suppress(UserError):
        (table, a), (other_table, b) = corpora.text_behind(first), corpora.text_behind(second)
        if (table.record.sha256, table.record.rows) == (other_table.record.sha256, other_table.record.rows):
            whole = corpora.whole_of(first, table, a)
            return survey_of(table, _design_between(table, whole, a, b), False)
    return None


@remembered(4, lambda table, whole, a, b: (whole, a.key, b.key))
def _design_between(table: Table, whole: Corpus, a: Corpus, b: Corpus) -> Design:
    in_a, in_b = np.isin(whole.rows, a.rows), np.isin(whole.rows, b.rows)
    sides = [own & ~other if (own & ~other).any() else own for own, other in ((in_a, in_b), (in_b, in_a))]
    nested = [bool((own >= other).all()) for own, other in ((in_a, in_b), (in_b, in_a))]
    names = [
        f"the {'other ' * holds}documents of the {which}"
        for which, holds in zip(("first", "second"), nested, strict=True)
    ]
    design = Design.of(whole, Grouping.of_two(whole, list(map(np.flatnonzero, sides)), names))
    return with_families(table, design, None)[0]


@remembered(2, lambda table, corpus: corpus)
def _capitalised_of(table: Table, corpus: Corpus) -> NDArray[np.int32]:
    path = index_file(corpus.folder / "names.npy", lambda scratch: np.save(scratch, capitalised_uses(table, corpus)))
    return np.asarray(np.load(path))


def _digest(design: Design) -> bytes:
    return xxh3_128_digest(
        b"".join(one.tobytes() for one in (design.sides, design.strata, design.leaders) if one is not None)
    )
