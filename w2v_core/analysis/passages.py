"""Stretches of the original text around a word."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from w2v_core.analysis.concordance import Places
from w2v_core.analysis.contexts import Context, Occurrences
from w2v_core.caching import remembered
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.metadata import label
from w2v_core.corpus.table import Table
from w2v_core.corpus.words.spans import Span, Spans
from w2v_core.results import Result

_MARGIN = 9  # tokens on each side
_MOST_CHARACTERS = 200  # on each side


class Source(NamedTuple):
    """One document."""

    label: str
    row: int
    text: str
    tokens: list[str]
    spans: Spans


class Passage(Result, unlisted=["start"]):
    text: str  # as in the file, less any markup
    document: str  # its title and year
    row: int  # in the table, from 1
    word: str
    context: str | None
    word_span: Span  # in `text`
    context_span: Span | None
    start: int  # of `text`, in its document


def passages_with(
    table: Table, corpus: Corpus, found: Occurrences, context: str | None, shared: list[Context], count: int
) -> list[Passage]:
    """From different documents. First come those with most of the `shared` contexts, then the closest pairs."""
    near = found.windows == corpus.word_ids[context] if context else np.ones(found.windows.shape, np.bool_)
    candidates, nearest = np.divmod(np.flatnonzero(near), len(found.offsets))
    telling = np.isin(found.windows[candidates], [corpus.word_ids[one.word] for one in shared]).sum(1)
    chosen: dict[int, Passage] = {}
    for at in np.lexsort((nearest, -telling)).tolist():
        document = int(found.documents[candidates[at]])
        if (source := int(found.sources[candidates[at]])) not in chosen:
            token = int(found.positions[candidates[at]] - corpus.offsets[document])
            beside = token + int(found.offsets[nearest[at]]) if context else None
            chosen[source] = _passage(source_of(table, corpus, document), token, token, beside)
            if len(chosen) == count:
                break
    return list(chosen.values())


def passages_at(table: Table, corpus: Corpus, places: Places) -> Iterator[Passage]:
    for document, start, end in zip(
        *(one.tolist() for one in (places.documents, places.starts, places.ends)), strict=True
    ):
        offset = int(corpus.offsets[document])
        yield _passage(source_of(table, corpus, document), start - offset, end - offset - 1)


@remembered(32, lambda table, corpus, document: (table.folder, corpus, document))
def source_of(table: Table, corpus: Corpus, document: int) -> Source:
    index = int(corpus.rows[document])
    row, tokens = table.row(index), list(map(corpus.words.__getitem__, corpus.document(document).tolist()))
    text = corpus.rules.visible(row[corpus.column])
    return Source(label(row, index, corpus.column), index + 1, text, tokens, Spans(text, tokens, corpus.rules))


def _passage(source: Source, first: int, last: int, beside: int | None = None) -> Passage:
    """Around the tokens from `first` to `last`, and one `beside` them."""
    spans, tokens = source.spans, source.tokens
    marks = [spans.of(first, last), *([] if beside is None else [spans.of(beside, beside)])]
    marked = [first, last, first if beside is None else beside]
    start, end = spans.around(max(0, min(marked) - _MARGIN), min(len(tokens) - 1, max(marked) + _MARGIN))
    start, end = max(start, min(marks)[0] - _MOST_CHARACTERS), min(end, max(marks)[1] + _MOST_CHARACTERS)
    shifted = [(left - start, right - start) for left, right in marks]
    return Passage(
        text=source.text[start:end],
        document=source.label,
        row=source.row,
        word=" ".join(tokens[first : last + 1]),
        context=None if beside is None else tokens[beside],
        word_span=shifted[0],
        context_span=None if beside is None else shifted[1],
        start=start,
    )
