"""The rules by which text becomes words, each under a number that is stored with what it made.

A stored model needs its own rules for as long as it exists: to find its passages, to cut its text afresh, and to
resume with the same vocabulary. So rules that were released never change. Add new ones, and make them `USUAL`.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from w2v_core.corpus import cleaning
from w2v_core.corpus.stopwords import STOP_WORDS


@dataclass(frozen=True, eq=False)
class Rules:
    description: str
    pieces: Callable[[pa.Array], pa.ListArray]  # each text, less what is dropped, cut at white space
    blanked: Callable[[str], str]  # one text, with spaces over what is dropped
    words_in: Callable[[str], list[str]]  # of one piece, in the letter case that it has
    lower_case: Callable[[str], str]
    stop_words: frozenset[str]


RULES = {
    2: Rules(
        "A word is a run of letters with their marks and inner apostrophes. Digits, punctuation, possessive 's, links, "
        "HTML tags and citation marks are dropped.",
        cleaning.pieces,
        cleaning.blanked,
        cleaning.words_in,
        cleaning.lower_case,
        STOP_WORDS,
    ),
    3: Rules("The tokens were taken as given.", pc.utf8_split_whitespace, str, str.split, str.lower, STOP_WORDS),
}
USUAL = 2
AS_GIVEN = 3


def words_per_token(tokens: Iterable[str], words: Iterable[str]) -> Iterator[int]:
    """How many of the words each token stands for, once phrases are joined. A word may hold a `_` of its own."""
    remaining = iter(words)
    for token in tokens:
        parts, count = token.count("_") + 1, 0
        while parts > 0:
            parts, count = parts - next(remaining).count("_") - 1, count + 1
        yield count


@lru_cache(maxsize=50_000)
def cached_words(rules: Rules, piece: str) -> list[str]:
    return rules.words_in(piece)
