"""Stretches of the original text in which a word stands near one of its contexts."""

import numpy as np

from w2v_core.analysis.contexts import Context, Occurrences
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.metadata import label
from w2v_core.corpus.table import Table
from w2v_core.corpus.words.spans import Span, Spans
from w2v_core.results import Result

_MARGIN = 9  # tokens on each side
_MOST_CHARACTERS = 200  # on each side


class Passage(Result):
    text: str  # as in the file, less any markup
    document: str  # its title and year
    row: int  # in the table, from 1
    word: str
    context: str | None
    word_span: Span  # in `text`
    context_span: Span | None


def passages(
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
            chosen[source] = _passage(table, corpus, document, token, beside)
            if len(chosen) == count:
                break
    return list(chosen.values())


def _passage(table: Table, corpus: Corpus, document: int, token: int, beside: int | None) -> Passage:
    index = int(corpus.rows[document])
    row, tokens = table.row(index), list(map(corpus.words.__getitem__, corpus.document(document).tolist()))
    spans = Spans(text := corpus.rules.visible(row[corpus.column]), tokens, corpus.rules)
    marked = [token] if beside is None else [token, beside]
    marks = [spans.of(at) for at in marked]
    start, end = spans.around(max(0, min(marked) - _MARGIN), min(len(tokens) - 1, max(marked) + _MARGIN))
    start, end = max(start, min(marks)[0] - _MOST_CHARACTERS), min(end, max(marks)[1] + _MOST_CHARACTERS)
    shifted = [(first - start, last - start) for first, last in marks]
    return Passage(
        text=text[start:end],
        document=label(row, index, corpus.column),
        row=index + 1,
        word=tokens[token],
        context=None if beside is None else tokens[beside],
        word_span=shifted[0],
        context_span=None if beside is None else shifted[1],
    )
