"""The rules by which text becomes words, each under a number that is stored with what it made.

A stored model needs its own rules for as long as it exists: to find its passages, to cut its text afresh, and to
resume with the same vocabulary. So rules that were released never change, and the libraries that they use are pinned.
Add new ones, and point `NUMBERS` at them.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial

import pyarrow as pa
import pyarrow.compute as pc

from w2v_core.corpus.settings import Cleaning, Tokens
from w2v_core.corpus.words import letters, markup, usual
from w2v_core.corpus.words.languages import lemmatiser

NUMBERS = {Tokens.LETTERS: 2, Tokens.AS_IS: 3, Tokens.WORDS: 4}


@dataclass(frozen=True, eq=False)
class Rules:
    description: str
    pieces: Callable[[pa.Array], pa.ListArray]  # each text, less what is dropped, cut at white space
    words_in: Callable[[str], list[str]]  # of one piece, as they are written
    fold: Callable[[str], str]  # the letter case in which a word is kept
    visible: Callable[[str], str] = str  # one text, as a reader would see it
    blanked: Callable[[str], str] = str  # that, with spaces over what `pieces` drops
    trimmed: Callable[[pa.Array], pa.Array] = lambda pieces: pieces  # as pieces with the same words
    lemma: Callable[[str], str] = str
    by_source: bool = True  # copies of a document count once, and a long one is trained on in pieces

    def words_of(self, text: str) -> list[str]:
        pieces = self.blanked(self.visible(text)).split()
        return [self.fold(self.lemma(word)) for piece in pieces for word in self.words_in(piece)]


@cache
def rules_for(number: int, cleaning: Cleaning) -> Rules:
    """The `cleaning` names its language."""
    language = cleaning.language
    rules = {
        2: Rules(
            "A word is a run of letters with their marks and inner apostrophes. Digits, punctuation, possessive 's, "
            "links, HTML tags and citation marks are dropped.",
            letters.pieces,
            letters.words_in,
            letters.lower_case,
            blanked=letters.blanked,
            by_source=False,
        ),
        3: Rules(
            "The text was cut at white space only.",
            pc.utf8_split_whitespace,
            str.split,
            partial(usual.lower_case, language=language),
        ),
        4: Rules(
            "A word is a run of letters, with any digits, inner underscores and apostrophes. Numbers, punctuation, "
            "possessive 's, links, markup and citation marks are dropped. Chinese is cut by jieba, and other "
            "scripts without spaces by ICU.",
            usual.pieces,
            partial(usual.words_in, language=language),
            partial(usual.lower_case, language=language),
            markup.visible,
            usual.blanked,
            usual.trimmed,
        ),
    }[number]
    return replace(
        rules, fold=str if cleaning.keep_case else rules.fold, lemma=lemmatiser(language) if cleaning.lemmas else str
    )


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
