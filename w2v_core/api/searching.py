"""Finding documents by what they are about."""

import re
from collections.abc import Iterator
from numbers import Integral
from string import punctuation

from w2v_core.analysis.lookup import MAX_TYPED
from w2v_core.analysis.matching import form_of
from w2v_core.api.arguments import OnNote, Words, check_count, silent, verb
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.words import form_in
from w2v_core.errors import UserError
from w2v_core.formatting import some_of
from w2v_core.results import Result
from w2v_core.workspace.evidence import Evidence, evidence_of
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.search import Match, search_in

MOST_SEARCHED = 50_000  # characters
_LONGEST_PHRASE = 4


class Titles(Result):
    documents: dict[int, str]  # by row, from 1
    exact: bool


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
    """The documents nearest to a sentence or a few words, or to the one that is `like` this: a title, or a row."""
    check_count("k", k)
    text = words if isinstance(words, str) else "\n".join(map(str, words))
    if bool(text.strip()) == (like is not None):
        raise UserError("Give either a few words, or a document's title as `like`.")
    if len(text) > MOST_SEARCHED:
        raise UserError(f"That is {len(text):,} characters to search by. Use at most {MOST_SEARCHED:,}.")
    entry = entry_of(model, workspace)
    index = search_in(evidence := evidence_of(entry))
    if like is None:
        forms = list(_forms(evidence, text))
        missing, known = list(dict.fromkeys(word for word, form in forms if not form)), [f for _, f in forms if f]
        if not known:
            form_in(entry, (missing[0] if missing else text.strip())[:MAX_TYPED])  # says why
            raise UserError("There is nothing to search by. Type a few words that the model has.")
        if missing:
            on_note(f"Not in {entry.name}, so left out: {some_of(missing)}")
        return index.near_words(known, k)
    if isinstance(like, Integral):
        return index.near_document(evidence.document_in_row(int(like)), k)
    (document, *others), exact = index.titled(str(like))
    also = f" There are also: {'; '.join(map(index.label, others))}." if others else ""
    on_note(f"{'' if exact else 'No title is just that. '}Like {index.label(document)}.{also}")
    return index.near_document(document, k)


def titles(model: Ref, text: str | None = None, *, workspace: Workspace | None = None) -> Titles:
    """The documents with this title, or failing that with one like it. With no text, the first document."""
    index = search_in(evidence := evidence_of(entry_of(model, workspace)))
    found, exact = ([0], True) if text is None else index.titled(text)
    return Titles(documents={int(evidence.corpus.rows[at]) + 1: index.label(at) for at in found}, exact=exact)


def _forms(evidence: Evidence, text: str) -> Iterator[tuple[str, str | None]]:
    """Each word of a text, cleaned as the corpus was, with the model's form. Phrases that it has are joined."""
    model = evidence.model
    for clause in [text] if model.knows(text) else re.split(r"[,;\t\n]", text):
        words = [word[:MAX_TYPED] for word in evidence.corpus.rules.words_of(clause)]
        while words:
            phrases = ("_".join(words[:length]) for length in range(_LONGEST_PHRASE, 1, -1))
            length = next((_LONGEST_PHRASE - at for at, one in enumerate(phrases) if model.knows(one)), 1)
            word = "_".join(words[:length])
            yield word, form_of(model, word) or form_of(model, word.strip(punctuation))
            del words[:length]
