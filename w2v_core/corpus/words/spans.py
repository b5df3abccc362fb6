"""Where a document's tokens stand in its original text."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, chain

import pyarrow as pa
import pyarrow.compute as pc

from w2v_core.corpus.words.rules import Rules, cached_words, words_per_token
from w2v_core.corpus.words.unspaced import UNSPACED

Span = tuple[int, int]

_LONGEST_PIECE = 400  # in a longer run without white space, a word's place is not looked for


class Spans:
    def __init__(self, text: str, tokens: list[str], rules: Rules) -> None:
        """`tokens` are what the `rules` made of `text`. A phrase stands for several of its words."""
        self._rules, self._visible = rules, rules.blanked(text)
        self._pieces: list[str] = pc.utf8_split_whitespace(pa.array([self._visible]))[0].as_py()
        words = [cached_words(rules, piece) for piece in self._pieces]
        self._words_before = [0, *accumulate(map(len, words))]
        self._first_words = [0, *accumulate(words_per_token(tokens, chain.from_iterable(words)))]
        self._starts, end = list[int](), 0
        for piece in self._pieces:
            self._starts.append(start := self._visible.find(piece, end))
            end = start + len(piece)

    def of(self, first: int, last: int) -> Span:
        """From one token to another, just their own letters: not a quotation mark before them, or 's after."""
        return self._word(self._first_words[first])[0], self._word(self._first_words[last + 1] - 1)[1]

    def around(self, first: int, last: int) -> Span:
        """The same with the punctuation that clings to them."""
        start, end = self._piece(self._first_words[first]), self._piece(self._first_words[last + 1] - 1)
        return self._starts[start], self._starts[end] + len(self._pieces[end])

    def _piece(self, word: int) -> int:
        return bisect_right(self._words_before, word) - 1

    def _word(self, word: int) -> Span:
        at = self._piece(word)
        start, end = _within(self._rules, self._pieces[at], word - self._words_before[at])
        return self._starts[at] + start, self._starts[at] + end


@lru_cache(maxsize=1000)
def _within(rules: Rules, piece: str, word: int) -> Span:
    """The shortest stretch of a piece that cleans to one of its words. Asking the cleaner keeps the two in step."""
    start, end, words_in = 0, len(piece), rules.words_in
    wanted = cached_words(rules, piece)[: word + 1]
    if UNSPACED.search(piece):  # part of a sentence may be cut in another way than the whole, so they are looked up
        after = 0
        for one in wanted:
            if (place := piece.find(one, after)) >= 0:
                start, end = place, (after := place + len(one))
    elif len(piece) <= _LONGEST_PIECE:
        end = next(end for end in range(len(piece) + 1) if words_in(piece[:end])[: len(wanted)] == wanted)
        start = next((at for at in reversed(range(end)) if words_in(piece[at:end]) == wanted[-1:]), 0)
    return start, end
