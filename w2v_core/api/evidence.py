"""Why two words are close: their shared contexts, and the passages behind them."""

from w2v_core.analysis.contexts import Context, Occurrences, Prediction, predicted_contexts, shared_contexts
from w2v_core.analysis.passages import Passage, passages_with
from w2v_core.api.arguments import OnNote, silent, verb
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.words import form_in
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.evidence import Evidence, evidence_of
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
    _entry: Entry
    _found: list[Occurrences]

    def passages_with(self, context: str | None, count: int) -> list[list[Passage]]:
        """For each of the two words. With no context, any passages that hold the word."""
        return _passages(evidence_of(self._entry), self._found, context, self.contexts, count)


class Uses(Result):
    word: WordUse
    contexts: list[str]  # the most telling
    passages: list[Passage]  # that hold most of them


@verb
def why(model: Ref, first: str, second: str, *, workspace: Workspace | None = None, on_note: OnNote = silent) -> Why:
    """The contexts that two words share most, and for the first three a passage with each word."""
    entry = entry_of(model, workspace)
    evidence, words = evidence_of(entry), [form_in(entry, word, on_note) for word in (first, second)]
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
        _entry=entry,
        _found=found,
    )


def uses(model: Ref, word: str, count: int, *, workspace: Workspace | None = None) -> Uses:
    entry = entry_of(model, workspace)
    evidence = evidence_of(entry)
    found = evidence.occurrences(form_in(entry, word))
    contexts = shared_contexts(evidence.corpus, (found, found))
    (typical,) = _passages(evidence, [found], None, contexts, count)
    return Uses(word=_use(evidence, found), contexts=[one.word for one in contexts], passages=typical)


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
    return [passages_with(evidence.table, evidence.corpus, one, context, shared, count) for one in found]
