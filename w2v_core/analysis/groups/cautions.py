"""A difference may be real and still say little about the word: it may rest on one phrase, or on few sources."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.concordance import Places, surroundings
from w2v_core.analysis.groups.survey import Survey, Tested
from w2v_core.corpus.grouping import Column, Grouping

_FEW_DOCUMENTS = 20
_REACH = 6
_PAIRS = ((2, 0), (0, 1), (1, 3))  # places in the surroundings that make three words in a row with the word
_LEAST_SHARE = 0.1  # of a group's uses, for a phrase or a source to be tried
_SOURCE_SHARE = 0.1  # a value that more of a group's documents have is no single source
_LEFT = 0.4  # of the effect; if less is left without something, the result rests on that


def cautions_on(survey: Survey, word: Tested, places: Places, columns: Mapping[str, Column]) -> list[str]:
    design = survey.design
    places = design.thinned(design.grouped(places))
    found = [
        f"rests on {what}"
        for what, which in (*_phrases(survey, places), *_sources(survey, places, columns))
        if (survey.effect(places[~which]) or 0) < _LEFT * (word.effect or 0)
    ][:1]
    if (fewest := min(word.documents)) < _FEW_DOCUMENTS:
        found.append(f"is in only {fewest} documents of {design.groups.names[word.documents.index(fewest)]}")
    return found


def _phrases(survey: Survey, places: Places) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    """The run of three words whose share differs most between the groups, with all that usually comes with it."""
    corpus, sides = survey.design.corpus, survey.design.sides[places.documents]
    around = surroundings(corpus, places, _REACH).astype(np.int64)
    pairs = (((around[:, a] << 32) + around[:, b]) * (around[:, [a, b]] >= 0).all(1) for a, b in _PAIRS)
    share, which = max((_most_uneven(keys, sides) for keys in pairs), key=lambda found: found[0])
    if share >= _LEAST_SHARE:
        first = int(which.argmax())
        before, after = (_usual_words(around[which, side::2]) for side in (0, 1))
        ids = [*before[::-1], *corpus.ids[places.starts[first] : places.ends[first]].tolist(), *after]
        yield f"the phrase “{' '.join(corpus.words[at] for at in ids)}”", which


def _usual_words(outwards: NDArray[np.int64]) -> list[int]:
    usual = []
    for ids in outwards.T:
        values, counts = np.unique(ids, return_counts=True)
        if counts.max() < 0.7 * len(ids) or values[counts.argmax()] < 0:
            break
        usual.append(int(values[counts.argmax()]))
    return usual


def _sources(survey: Survey, places: Places, columns: Mapping[str, Column]) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    """Such as one author, who wrote little of a group but has much of the word."""
    sides = survey.design.sides
    for name, column in columns.items():
        if isinstance(column, Grouping):
            share, which = _most_uneven(column.labels[places.documents] + 1, sides[places.documents])
            document = places.documents[which.argmax()]
            value, side = column.labels[document], np.bincount(sides[places.documents[which]], minlength=1).argmax()
            if share >= 3 * _LEAST_SHARE and (column.labels[sides == side] == value).mean() < _SOURCE_SHARE:
                yield f"{name} “{column.names[value]}”", which


def _most_uneven(keys: NDArray[np.int64], sides: NDArray[np.intp]) -> tuple[float, NDArray[np.bool_]]:
    """The gap between the groups' shares of one key, and the uses that have it. 0 is no key."""
    values, numbers = np.unique(keys, return_inverse=True)
    first, second = (np.bincount(numbers[sides == side], None, len(values)) / (sides == side).sum() for side in (0, 1))
    gaps = np.abs(second - first) * (values != 0)
    return float(gaps.max()), numbers == gaps.argmax()
