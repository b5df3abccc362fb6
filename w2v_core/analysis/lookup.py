"""Why a model lacks a word, and what to try in its place."""

import unicodedata
from dataclasses import dataclass
from enum import Enum

from rapidfuzz import process
from rapidfuzz.distance import OSA

from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.errors import times
from w2v_core.vectors.model import Model

_SUGGESTIONS = 5
_SEARCHED_WORDS = 200_000  # beyond these, a pretrained model's keys are mostly misspellings themselves


class Reason(Enum):
    CASE = "differently cased"
    RARE = "too rare"
    ABSENT = "absent"


@dataclass(frozen=True)
class Missing:
    reason: Reason
    explanation: str
    suggestions: list[str]


def typed_word(text: str) -> str:
    """What was typed, in the form that models use: one kind of accent and apostrophe, `_` inside a phrase."""
    return "_".join(unicodedata.normalize("NFC", text).replace("’", "'").split())


def explain_missing(model: Model, word: str, vocabulary: Vocabulary | None = None, cut_short: bool = False) -> Missing:
    """`vocabulary` is a trained model's, if its corpus is still there; `cut_short` says a file was imported in part."""
    lower = word.lower()
    start = f'"{word}" is not in {model.name}'
    if cased := [known for known in model.words if known.lower() == lower][:_SUGGESTIONS]:
        return Missing(Reason.CASE, f'{start} with that letter case; the model has "{cased[0]}".', cased)

    suggestions = _spelled_alike(model, lower)
    if vocabulary is not None:
        corpus = vocabulary.corpus
        if lower in corpus.words:
            count = int(corpus.counts[corpus.words.index(lower)])
            why = (
                f"it is too rare. It occurs {times(count)} in the corpus, and the "
                f"minimum count was {vocabulary.min_count:,}. Train with a lower one to keep it"
            )
            return Missing(Reason.RARE, f"{start}: {why}.", suggestions)
        why = "it is absent from the corpus"
        if not lower.replace("'", "").isalpha():
            why += " as cleaned, which has single words without digits, punctuation or possessive 's"
    elif model.counts is not None:
        why = "it was absent from the corpus, or too rare in it"
    elif cut_short:
        why = f"it is absent from the first {len(model.words):,} words, which were imported. The whole file may have it"
    else:
        why = f"it is absent from the file's {len(model.words):,} words"
    return Missing(Reason.ABSENT, f"{start}: {why}.", suggestions)


def _spelled_alike(model: Model, word: str) -> list[str]:
    matches = process.extract(
        word,
        model.words[:_SEARCHED_WORDS],
        scorer=OSA.normalized_similarity,
        processor=str.lower,
        limit=_SUGGESTIONS,
        score_cutoff=0.55,
    )
    return [match for match, _, _ in matches]
