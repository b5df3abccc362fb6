"""Choosing how to guess the vector of what a model lacks."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from w2v_core.analysis.concordance import find, words_in
from w2v_core.analysis.guessing import FEWEST_USES, from_spelling, from_uses, from_words
from w2v_core.analysis.lookup import typed_word
from w2v_core.analysis.matching import form_of
from w2v_core.analysis.neighbours import Query
from w2v_core.errors import UserError
from w2v_core.vectors.model import Model
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.evidence import evidence_of


def guessed(entry: Entry, text: str, beside: Sequence[Model]) -> Query | None:
    model = entry.load()
    typed = model.cleaned(typed_word(text).strip('"“”').replace("_", " ")).replace("_", " ").split()
    if len(typed) == 1:
        return from_spelling(model, typed[0]) if entry.outcome.spelled and not _left_out(entry, typed[0]) else None
    forms = [form_of(model, word, beside) for word in typed]
    # GoogleNews lacks "of" and "and", and so may a model of one's own.
    if not any(forms) or any(
        not form and word.lower() not in model.stop_words for word, form in zip(typed, forms, strict=True)
    ):
        return None
    of_words = replace(
        from_words(model, list(filter(None, forms))),
        text=" ".join(typed),
    )
    with suppress(UserError):  # it was trained elsewhere, or its text has been removed
        evidence = evidence_of(entry)
        places = find(evidence.corpus, words_in(evidence.corpus, " ".join(typed))).without_copies(evidence.corpus)
        if len(places) >= FEWEST_USES:
            return from_uses(evidence.features, evidence.maps, places, of_words)
    return of_words


def _left_out(entry: Entry, word: str) -> bool:
    return entry.run.settings.remove_stop_words and word.lower() in entry.load().stop_words
