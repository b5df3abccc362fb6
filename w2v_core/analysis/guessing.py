"""A vector for a word or a phrase that a model lacks."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from w2v_core.analysis.concordance import Places
from w2v_core.analysis.neighbours import Guess, Query, highest
from w2v_core.analysis.usage import Features, Maps
from w2v_core.analysis.weights import rarity
from w2v_core.corpus.words.grams import framed, grams_of
from w2v_core.formatting import some_of
from w2v_core.training.blending import unit
from w2v_core.vectors.model import Model

FEWEST_USES = 5
_MOST_USES = 2000
_SHORTEST = 4  # letters; a shorter word is one slip from dozens
_LIKE_ENOUGH = 0.75  # of the letters in place, or of the n-grams shared
_SPELLED_ALIKE = 30
_USES_FOR_HALF = 5  # with so many, the uses get half of the weight that they can get
_USES_WEIGHT = 1.5  # at most, against the words' 1


def from_spelling(model: Model, word: str) -> Query | None:
    """The mean of the words that share most of its n-grams and are fewest edits away. None if no word is like it."""
    assert model.counts is not None
    if len(word) < _SHORTEST:
        return None
    known, shared, whole = list(map(framed, model.words)), np.zeros(len(model)), 1e-9
    for gram in grams_of(word):
        if rows := [row for row, text in enumerate(known) if gram in text]:
            shared[rows] += (weight := np.log(len(model) / len(rows)) ** 2)
            whole += weight
    swapped = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    shared[[model.rows[one] for one in swapped if one in model]] = whole  # the commonest slip breaks most n-grams
    letters = process.cdist([word], model.words, scorer=OSA.normalized_similarity, processor=str.lower)[0]
    weights = ((0.1 + shared / whole) ** 2 * letters**6 * np.log1p(model.counts)).astype(np.float32)
    rows = highest(weights, _SPELLED_ALIKE)
    inside = any(2 * len(model.words[row]) >= len(word) and model.words[row].lower() in word.lower() for row in rows)
    if letters.max() < _LIKE_ENOUGH and not (inside and len(word) >= 2 * _SHORTEST):
        return None
    alike = some_of([model.words[row] for row in rows[:3] if weights[row] > 0.2 * weights[rows[0]]])
    basis = f"from its spelling, which is like that of {alike}"
    return Query(word, weights[rows] @ model.unit_vectors(rows), [], Guess.SPELLING, basis)


def from_words(model: Model, words: list[str]) -> Query:
    """The mean of a phrase's words, in which common ones count little."""
    rows = [model.rows[word] for word in words]
    if model.counts is None:
        weights = np.array([0.1 if word.lower() in model.stop_words else 1 for word in words], np.float32)
    else:
        weights = rarity(model)[rows]
    own = [same for word in words for same in model.rows.any_case(word)]
    return Query(" ".join(words), weights @ model.unit_vectors(rows), own, Guess.WORDS, "from the mean of its words")


def from_uses(features: Features, maps: Maps, places: Places, of_words: Query) -> Query:
    """What its surroundings suggest, steadied by its words."""
    uses = features.of(places.thinned(_MOST_USES), maps.common)
    suggested = unit((uses.mean(0) - maps.mean) @ maps.to_word)
    weight = _USES_WEIGHT * len(places) / (len(places) + _USES_FOR_HALF)
    vector = (unit(of_words.vector) + weight * suggested).astype(np.float32)
    return Query(of_words.text, vector, of_words.rows, Guess.USES, f"from its {len(places):,} uses and its words")
