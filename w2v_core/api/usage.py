"""How a model's text uses a word or a phrase: its senses, every passage, and the documents that hold them."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from w2v_core.analysis.concordance import Places, find, words_in
from w2v_core.analysis.lookup import MissingWordError, spelled_alike, typed_list, typed_word
from w2v_core.analysis.passages import Passage, passages_at, source_of
from w2v_core.analysis.senses import MOST_USES, senses_of
from w2v_core.analysis.use_clusters import FEWEST_MEMBERS
from w2v_core.analysis.use_clusters import MOST_CLUSTERS as MOST_SENSES
from w2v_core.api.arguments import OnNote, Words, check_count, silent, verb
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.texts import ColumnSummary, PartLike, column_summary, part_from
from w2v_core.caching import remembered
from w2v_core.corpus.parts import Documents, documents_meeting
from w2v_core.corpus.records import Part
from w2v_core.corpus.words.spans import Span
from w2v_core.results import Result
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.evidence import Evidence, evidence_of
from w2v_core.workspace.home import Workspace

__all__ = ["MOST_SENSES"]

_SHOWN_CHARACTERS = 40_000  # of a document
_CELL_CHARACTERS = 200


class Sense(Result):
    share: float  # of the word's uses
    words: list[str]  # that typically stand near it
    passages: list[Passage]  # the most typical, each from another document or far apart in one


class Senses(list[Sense]):
    word: str
    uses: int  # outside copies of documents
    read: int  # of those
    too_few: bool  # to tell any senses apart


class Concordance(Result, unlisted=("word", "documents")):
    count: int
    passages: list[Passage]
    word: str
    documents: int
    _entry: Entry
    _places: Places

    def rows(self) -> Iterator[dict[str, object]]:
        """Every passage, for a spreadsheet: cut before and after the match, and with its document's other columns."""
        evidence, row, cells = evidence_of(self._entry), 0, {}
        for one in passages_at(evidence.table, evidence.corpus, self._places):
            start, end = one.word_span
            parts = {"before": one.text[:start], "match": one.text[start:end], "after": one.text[end:]}
            own = {"document": one.document, "row": one.row} | {key: " ".join(x.split()) for key, x in parts.items()}
            if one.row != row:
                row, cells = one.row, _other_cells(evidence, one.row)
            yield own | {f"{name} (column)" if name in own else name: cell for name, cell in cells.items()}


class DocumentText(Result):
    title: str
    cells: dict[str, str]  # the table's other columns
    text: str
    marks: list[Span]
    start: int  # of `text`, in a document that is too long to show whole
    length: int


@verb
def senses(
    model: Ref,
    word: str,
    senses: int | None = None,
    *,
    k: int = 3,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Senses:
    """A word's uses in clusters, the largest first, each with `k` passages. By default the data says how many."""
    check_count("k", k)
    if senses is not None:
        check_count("senses", senses, 1, MOST_SENSES)
    evidence = evidence_of(entry_of(model, workspace))
    taken, everywhere = _found(evidence, word, on_note)
    read = (places := everywhere.without_copies(evidence.corpus)).thinned(MOST_USES)
    clusters = senses_of(evidence.features, evidence.maps, read, senses)
    found = Senses(
        Sense(
            share=len(one.places) / len(read),
            words=one.words,
            passages=list(passages_at(evidence.table, evidence.corpus, one.typical[:k])),
        )
        for one in clusters
    )
    found.word, found.uses, found.read = taken, len(places), len(read)
    found.too_few = sum(len(one.typical) for one in clusters) < 3 * FEWEST_MEMBERS
    if senses not in (None, len(found)):
        on_note(f"Its uses don't make {senses} clusters, so there {'is' if len(found) == 1 else 'are'} {len(found)}.")
    return found


@verb
def passages(
    model: Ref,
    phrase: str,
    k: int = 10,
    *,
    page: int = 1,
    part: PartLike = None,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Concordance:
    """How often the text has a word or a phrase, and a `page` of `k` of its passages, in the order of the file."""
    check_count("k", k)
    check_count("page", page)
    evidence = evidence_of(entry := entry_of(model, workspace))
    taken, places = _found(evidence, phrase, on_note)
    if chosen := part_from(part):
        places = places[np.isin(places.documents, _documents_in(evidence, chosen))]
    if 0 < len(places) <= (page - 1) * k:
        on_note(f"The last page is {-(-len(places) // k):,}.")
    return Concordance(
        count=len(places),
        passages=list(passages_at(evidence.table, evidence.corpus, places[(page - 1) * k : page * k])),
        word=taken,
        documents=len(places.by_document()[0]),
        _entry=entry,
        _places=places,
    )


def document(
    model: Ref, row: int, phrase: str = "", near: int = 0, *, workspace: Workspace | None = None
) -> DocumentText:
    """With the `phrase` marked. Of a very long one, the stretch `near` that character."""
    evidence = evidence_of(entry_of(model, workspace))
    corpus, number = evidence.corpus, evidence.document_in_row(row)
    source, places = source_of(evidence.table, corpus, number), find(corpus, words_in(corpus, phrase))
    places, offset = places[places.documents == number], corpus.offsets[number]
    start = max(0, min(near - _SHOWN_CHARACTERS // 2, len(source.text) - _SHOWN_CHARACTERS))
    spans = map(source.spans.of, (places.starts - offset).tolist(), (places.ends - offset - 1).tolist())
    return DocumentText(
        title=source.label,
        cells=_other_cells(evidence, row),
        text=source.text[start : start + _SHOWN_CHARACTERS],
        marks=[(left - start, right - start) for left, right in spans if start <= left < start + _SHOWN_CHARACTERS],
        start=start,
        length=len(source.text),
    )


def other_columns(model: Ref, *, workspace: Workspace | None = None) -> list[str]:
    """Of the table that a model's text came from."""
    evidence = evidence_of(entry_of(model, workspace))
    return [name for name in evidence.table.columns if name != evidence.corpus.column]


def describe_other_column(model: Ref, by: str, *, workspace: Workspace | None = None) -> ColumnSummary:
    return _described(evidence_of(entry_of(model, workspace)), by)


def phrases_in(words: Words, most: int) -> list[str]:
    """Between commas. Spaces make a phrase."""
    return typed_list(f"{words}," if isinstance(words, str) else words, most)


def all_found(evidence: Evidence, texts: Sequence[str], on_note: OnNote) -> dict[str, Places]:
    """Those that the text lacks get a note, unless it lacks them all. Words with + between them count as one."""
    found, missing = {}, []
    for text in texts:
        joined = dict[str, Places]()
        for one in [text] if text in evidence.corpus.word_ids else re.split(r"(?<=\w)\s*\+\s*(?=\w)", text):
            try:
                joined.update([_found(evidence, one, on_note)])
            except MissingWordError as error:
                missing.append(error)
        if joined:
            found[" + ".join(joined)] = Places.joined(list(joined.values()))
    if not found:
        raise missing[0] if missing else MissingWordError("No word was given.")
    for absent in missing:
        on_note(absent.explanation)
    return found


def _found(evidence: Evidence, text: str, on_note: OnNote) -> tuple[str, Places]:
    """Any word of the text will do, also one that is too rare for the model."""
    model, typed = evidence.model, typed_word(text).strip('"“”').replace("_", " ")
    if not typed:
        raise MissingWordError("No word was given.")
    words = words_in(evidence.corpus, text.strip() if text.strip() in model else text.strip().strip('"“”'))
    if not words:
        raise MissingWordError(f'The cleaning of the text of {model.name} makes no word of "{typed}".')
    if not len(places := find(evidence.corpus, words)) and evidence.corpus.record.cleaning.keep_case:
        places = find(evidence.corpus, words := [word.capitalize() for word in words])
    if not len(places):
        alike = spelled_alike(model, words[0].lower()) if len(words) == 1 else []
        raise MissingWordError(f'"{typed}" is nowhere in the text of {model.name}, as whole words.', alike)
    if (taken := " ".join(words)).replace("_", " ").lower() != typed.lower():
        on_note(f'In {model.name}, "{typed}" is taken as "{taken}".')
    return taken, places


@remembered(16, lambda evidence, by: (evidence, by))
def _described(evidence: Evidence, by: str) -> ColumnSummary:
    return column_summary(evidence.table, evidence.corpus, by)


@remembered(8, lambda evidence, part: (evidence, repr(part)))
def _documents_in(evidence: Evidence, part: Part) -> Documents:
    return documents_meeting(part, evidence.table, evidence.corpus)


def _other_cells(evidence: Evidence, row: int) -> dict[str, str]:
    cells = evidence.table.row(row - 1).items()
    return {name: cell[:_CELL_CHARACTERS] for name, cell in cells if name != evidence.corpus.column}
