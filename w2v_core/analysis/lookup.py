"""Why a model lacks a word, and what to try in its place."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from w2v_core.corpus.settings import Tokens
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.errors import Remedy, UserError
from w2v_core.formatting import times
from w2v_core.vectors.model import Model

MAX_TYPED = 200
_SUGGESTIONS = 5
_SEARCHED_WORDS = 200_000  # beyond these, a pretrained model's keys are mostly misspellings themselves


class MissingWordError(UserError):
    def __init__(self, explanation: str, suggestions: Sequence[str] = (), remedy: Remedy | None = None) -> None:
        tries = ", ".join(f'"{suggestion}"' for suggestion in suggestions)
        super().__init__(f"{explanation} Try {tries or 'another word'}.", remedy)
        self.explanation, self.suggestions = explanation, list(suggestions)


def typed_word(text: str) -> str:
    """What was typed, in the form that models use: one kind of accent and apostrophe, `_` inside a phrase."""
    if len(text) > MAX_TYPED:
        raise UserError(f"That is {len(text):,} characters, and a word may have {MAX_TYPED}. Type something shorter.")
    return "_".join(unicodedata.normalize("NFC", text).replace("’", "'").split())


def typed_list(text: str | Iterable[str], most: int) -> list[str]:
    """Words between commas, semicolons, tabs or lines; in a list with none of those, between spaces."""
    if isinstance(text, str):
        text = map(str.strip, re.split(r"[,;\t\n]" if re.search(r"[,;\t\n]", text.strip()) else r"\s", text))
    words = list(dict.fromkeys(filter(None, map(str, text))))
    if len(words) > most:
        raise UserError(f"The list has {len(words):,} words. Use at most {most:,}.")
    return words


def explain_missing(
    model: Model, word: str, vocabulary: Vocabulary | None = None, cut_short: bool = False
) -> MissingWordError:
    """`vocabulary` is a trained model's, if its corpus is still there; `cut_short` says a file was imported in part."""
    lower = word.lower()
    start = f'"{word.replace("_", " ")}" is not in {model.name}'
    suggestions = spelled_alike(model, lower)
    if vocabulary is not None and vocabulary.settings.phrases:
        phrases = [known for known in model.words if "_" in known and lower in known.lower().split("_")]
        if phrases:
            return MissingWordError(f"{start} by itself: it was joined into phrases.", phrases[:_SUGGESTIONS])
    tagged = re.compile(rf"{re.escape(word)}[_|/](?-i:[A-Z]{{1,5}})", re.IGNORECASE)
    if with_tags := list(filter(tagged.fullmatch, model.words[:_SEARCHED_WORDS])):
        return MissingWordError(f"{start} by itself: its words carry tags.", with_tags[:_SUGGESTIONS])
    if vocabulary is not None:
        for form in (word, lower, model.cleaned(word)):
            if form in vocabulary.corpus.words:
                return MissingWordError(f"{start}: {_why_left_out(vocabulary, form)}.", suggestions)
        why = "it is absent from the text"
        if "_" in word and vocabulary.settings.tokens is not Tokens.AS_IS and not vocabulary.settings.phrases:
            why += ", which was cut into single words. Train with phrases joined to get common ones"
        elif (cleaned := model.cleaned(word)).lower() != lower:
            why += f", whose cleaning makes {cleaned.replace('_', ' ') or 'no word'} of it"
    elif model.counts is not None:
        why = "it was absent from the text, or too rare in it"
    elif cut_short:
        why = f"it is absent from the first {len(model.words):,} words, which were imported. The whole file may have it"
    else:
        why = f"it is absent from the file's {len(model.words):,} words"
    return MissingWordError(f"{start}: {why}.", suggestions)


def _why_left_out(vocabulary: Vocabulary, word: str) -> str:
    corpus, settings, word_id = vocabulary.corpus, vocabulary.settings, vocabulary.corpus.words.index(word)
    if vocabulary.stop_words[word_id]:
        return "it is a stop word, and those were removed. Train again with them kept"
    occurs = f"it is too rare. It occurs {times(corpus.counts[word_id])}"
    if vocabulary.too_rare[word_id]:
        why = f"{occurs} in the text, and the minimum count was {settings.min_count:,}"
    else:
        documents = corpus.document_counts[word_id]
        why = f"{occurs}, but in only {documents:,} of the documents, and the minimum was {settings.min_documents:,}"
    return f"{why}. Train with a lower minimum to keep it"


def spelled_alike(model: Model, word: str) -> list[str]:
    matches = process.extract(
        word,
        model.words[:_SEARCHED_WORDS],
        scorer=OSA.normalized_similarity,
        processor=str.lower,
        limit=_SUGGESTIONS,
        score_cutoff=0.55,
    )
    return [match for match, _, _ in matches]
