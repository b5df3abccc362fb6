"""Sums of word vectors, such as king - man + woman, and the word that fits least among others."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.listing import Listing
from w2v_core.analysis.neighbours import Neighbour, Neighbours, Query, cosines_to, nearest, neighbour, rank_of
from w2v_core.errors import UserError
from w2v_core.vectors.model import Model

MOST_TERMS = 12
_SIGNS = {"+": 1, "＋": 1, "-": -1, "−": -1, "–": -1, "—": -1}
_SIGN = f"([{re.escape(''.join(_SIGNS))}])"
_PROPORTION = re.compile(
    r"([^:]+?)(?::| is to )([^:]+?)(?:::| as )([^:]+?)(?::| is to)(?: what)?[ ?.…]*", re.IGNORECASE
)
_EXAMPLE = 'Write it as in "king - man + woman".'


class Term(NamedTuple):
    sign: int
    word: str


@dataclass(frozen=True)
class Answer:
    vector: NDArray[np.float32]  # the sum of the terms, each scaled to length 1
    nearest: Neighbours
    expected_rank: int | None  # None if no answer was expected, or if it is an input and those are barred
    expected_hidden: bool  # it is too rare to be listed, or a name; its rank is the one that it would have


def parse_sum(text: str, known: Callable[[str], bool]) -> list[Term]:
    """Also `man : king :: woman : ?`. A hyphen is a minus, except in a `known` word, such as GloVe's `well-known`."""
    if proportion := _PROPORTION.fullmatch(text.strip()):
        a, b, c = map(str.strip, proportion.groups())
        return [Term(1, b), Term(-1, a), Term(1, c)]
    tokens = [
        token
        for chunk in text.rstrip("=? ").split()
        for token in ([chunk] if known(chunk) else filter(None, re.split(_SIGN, chunk)))
    ]
    terms: list[Term] = []
    sign: int | None = None
    for token in tokens:
        if token in _SIGNS:
            if sign:
                raise UserError(f"Two signs stand with no word between them. {_EXAMPLE}")
            sign = _SIGNS[token]
        elif sign or not terms:
            terms.append(Term(sign or 1, token))
            sign = None
        else:  # the next word of a phrase
            terms[-1] = Term(terms[-1].sign, f"{terms[-1].word} {token}")
    if sign or not terms:
        raise UserError(f"{'The sum ends in a sign' if terms else 'The sum has no word'}. {_EXAMPLE}")
    if len(terms) > MOST_TERMS:
        raise UserError(f"The sum has {len(terms)} words. Use at most {MOST_TERMS}.")
    return terms


def solve(
    model: Model, terms: Sequence[Term], k: int, listing: Listing, *, inputs: bool = False, expected: str | None = None
) -> Answer:
    """`inputs` lets the sum's own words be answers. Word2vec's famous results depend on barring them."""
    signs = np.array([term.sign for term in terms], np.float32)
    vector = signs @ model.units_of(term.word for term in terms)
    if np.linalg.norm(vector) < 1e-5:
        raise UserError("The words cancel out, so the sum points nowhere. Change one of them.")
    barred = [] if inputs else [row for term in terms for row in model.rows.any_case(term.word)]
    listing = replace(listing, min_count=listing.floor(model, [model.rows[term.word] for term in terms], k))
    found = nearest(model, Query("", vector, barred), k, listing)
    if expected is None:
        return Answer(vector, found, None, False)
    cosines, row = cosines_to(model, vector, barred), model.rows[expected]
    own = cosines[row]
    hidden = bool(listing.hide(model, cosines, found.min_count)[row] != own)
    cosines[row] = own
    return Answer(vector, found, rank_of(cosines, row), hidden)


def by_fit(model: Model, words: Sequence[str]) -> list[Neighbour]:
    """Each word's cosine with the mean of all, lowest first: the first is the odd one out."""
    if len(words) < 3:
        raise UserError(f'An odd one out needs three words or more, and "{model.name}" has {len(words)} of these.')
    unit = model.units_of(words)
    mean = unit.mean(0)
    cosines = unit @ mean / (np.linalg.norm(mean) or 1)
    return [neighbour(model, model.rows[words[at]], cosines[at]) for at in cosines.argsort(kind="stable")]
