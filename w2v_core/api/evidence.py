"""From a trained model back to its text: shared contexts, passages and documents."""

from numbers import Integral

from w2v_core.analysis.contexts import Context, Occurrences, Prediction, predicted_contexts, shared_contexts
from w2v_core.analysis.lookup import typed_list
from w2v_core.analysis.passages import Passage, passages
from w2v_core.api.arguments import OnNote, Words, check_count, silent, verb
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.words import MOST_LISTED, form_in
from w2v_core.caching import remembered
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.table import Table
from w2v_core.corpus.words.unspaced import UNSPACED
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.vectors.model import Model
from w2v_core.workspace import corpora
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.evidence import Evidence, Match
from w2v_core.workspace.home import Workspace

__all__ = ["Passage"]


class WordUse(Result):
    word: str
    count: int
    documents: int
    rests_on_few: bool  # one or two documents hold nearly all its uses
    contexts_sampled: bool  # it is so frequent that its contexts' counts are estimates
    predicts: list[Prediction]


class Why(Result):
    similarity: float
    words: list[WordUse]
    contexts: list[Context]
    passages: list[Passage]  # for the first three contexts, one with each word
    _evidence: Evidence
    _found: list[Occurrences]

    def passages_with(self, context: str | None, count: int) -> list[list[Passage]]:
        """For each of the two words. With no context, any passages that hold the word."""
        return _passages(self._evidence, self._found, context, self.contexts, count)


class Uses(Result):
    word: WordUse
    contexts: list[str]  # the most telling
    passages: list[Passage]  # that hold most of them


class Titles(Result):
    documents: dict[int, str]  # by row, from 1
    exact: bool


@verb
def why(model: Ref, first: str, second: str, *, workspace: Workspace | None = None, on_note: OnNote = silent) -> Why:
    """The contexts that two words share most, and for the first three a passage with each word."""
    entry = entry_of(model, workspace)
    evidence, words = _evidence(entry), [form_in(entry, word, on_note) for word in (first, second)]
    if words[0] == words[1]:
        raise UserError(f'Both words are "{words[0]}". Choose two different words.')
    found = list(map(evidence.occurrences, words))
    contexts = shared_contexts(evidence.corpus, (found[0], found[1]))
    shown: list[str | None] = [context.word for context in contexts[:3]]
    a, b = evidence.model.units_of(words)
    return Why(
        similarity=float(a @ b),
        words=[_use(evidence, one) for one in found],
        contexts=contexts,
        passages=[
            one
            for context in shown or [None]
            for some in _passages(evidence, found, context, contexts, 1)
            for one in some
        ],
        _evidence=evidence,
        _found=found,
    )


def uses(model: Ref, word: str, count: int, *, workspace: Workspace | None = None) -> Uses:
    entry = entry_of(model, workspace)
    evidence = _evidence(entry)
    found = evidence.occurrences(form_in(entry, word))
    contexts = shared_contexts(evidence.corpus, (found, found))
    (typical,) = _passages(evidence, [found], None, contexts, count)
    return Uses(word=_use(evidence, found), contexts=[one.word for one in contexts], passages=typical)


@verb
def search(
    model: Ref,
    words: Words = "",
    k: int = 10,
    *,
    like: str | int | None = None,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> list[Match]:
    """The documents nearest to a few words, or to the one that is `like` this: a title, or a match's row."""
    check_count("k", k)
    if bool(typed := typed_list(words, MOST_LISTED)) == (like is not None):
        raise UserError("Give either a few words, or a document's title as `like`.")
    entry = entry_of(model, workspace)
    evidence = _evidence(entry)
    if like is None:
        return evidence.near_words([form_in(entry, word, on_note) for word in _cut(evidence.model, typed)], k)
    if isinstance(like, Integral):
        return evidence.near_document(evidence.document_in_row(int(like)), k)
    (document, *others), exact = evidence.titled(str(like))
    also = f" There are also: {'; '.join(evidence.labels[at] for at in others)}." if others else ""
    on_note(f"{'' if exact else 'No title is just that. '}Like {evidence.labels[document]}.{also}")
    return evidence.near_document(document, k)


def titles(model: Ref, text: str | None = None, *, workspace: Workspace | None = None) -> Titles:
    """The documents with this title, or failing that with one like it. With no text, the first document."""
    evidence = _evidence(entry_of(model, workspace))
    found, exact = ([0], True) if text is None else evidence.titled(text)
    return Titles(documents={int(evidence.corpus.rows[at]) + 1: evidence.labels[at] for at in found}, exact=exact)


def _evidence(entry: Entry) -> Evidence:
    entry.load()
    return _kept(entry, *corpora.text_behind(entry))  # asked each time: its file may have been removed since


@remembered(4, lambda entry, table, corpus: (entry.version, table.folder, table.added, corpus))
def _kept(entry: Entry, table: Table, corpus: Corpus) -> Evidence:
    return Evidence(entry, table, corpus)


def _use(evidence: Evidence, found: Occurrences) -> WordUse:
    return WordUse(
        word=found.word,
        count=found.count,
        documents=found.document_count,
        rests_on_few=found.rests_on_few,
        contexts_sampled=found.sampled,
        predicts=predicted_contexts(evidence.model, found.word),
    )


def _passages(
    evidence: Evidence, found: list[Occurrences], context: str | None, shared: list[Context], count: int
) -> list[list[Passage]]:
    return [passages(evidence.table, evidence.corpus, one, context, shared, count) for one in found]


def _cut(model: Model, typed: list[str]) -> list[str]:
    """A query in Chinese, say, has no spaces between its words."""
    return [
        word
        for text in typed
        for word in (model.cleaned(text).split("_") if UNSPACED.search(text) and not model.knows(text) else [text])
    ]
