"""Where a document's tokens stand in its original text."""

from bisect import bisect_right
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
        self._starts, self._end = list[int](), 0

    def of(self, token: int) -> Span:
        """Just the token's own letters: not a quotation mark before them, or 's after."""
        return self._word(self._first_words[token])[0], self._word(self._first_words[token + 1] - 1)[1]

    def around(self, first: int, last: int) -> Span:
        """From one token to another, with the punctuation that clings to them."""
        start, end = self._piece(self._first_words[first]), self._piece(self._first_words[last + 1] - 1)
        return self._start(start), self._start(end) + len(self._pieces[end])

    def _start(self, piece: int) -> int:
        for passed in self._pieces[len(self._starts) : piece + 1]:
            self._starts.append(self._visible.find(passed, self._end))
            self._end = self._starts[-1] + len(passed)
        return self._starts[piece]

    def _piece(self, word: int) -> int:
        return bisect_right(self._words_before, word) - 1

    def _word(self, word: int) -> Span:
        """The shortest stretch of its piece that cleans to this word. Asking the cleaner keeps the two in step."""
        at = self._piece(word)
        piece, offset = self._pieces[at], self._start(at)
        start, end, words_in = 0, len(piece), self._rules.words_in
        wanted = cached_words(self._rules, piece)[: word - self._words_before[at] + 1]
        if UNSPACED.search(piece):  # part of a sentence may be cut in another way than the whole, so they are looked up
            after = 0
            for one in wanted:
                if (place := piece.find(one, after)) >= 0:
                    start, end = place, (after := place + len(one))
        elif len(piece) <= _LONGEST_PIECE:
            end = next(end for end in range(len(piece) + 1) if words_in(piece[:end])[: len(wanted)] == wanted)
            start = next((at for at in reversed(range(end)) if words_in(piece[at:end]) == wanted[-1:]), 0)
        return offset + start, offset + end
