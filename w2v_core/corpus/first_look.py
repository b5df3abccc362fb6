"""What a sample of a column shows before it is cleaned: its language, and whether it is words at all."""

import re
from dataclasses import replace

from w2v_core.corpus.settings import Cleaning, Tokens
from w2v_core.corpus.table import Table
from w2v_core.corpus.words import markup
from w2v_core.corpus.words.languages import AUTO, language_of
from w2v_core.errors import Remedy, UserError

AS_IS = Remedy(
    "To make each of them a word, give tokens='as-is'.",
    "To make each of them a word, add --tokens as-is.",
    "To make each of them a word, set Tokens to As-is.",
)
_TEXTS = 200
_CHARACTERS = 200  # of each
_ALL_CODES = 0.9
_MANY_NUMBERS = 0.3


class CodesError(UserError):
    pass


def first_look(table: Table, column: str, cleaning: Cleaning) -> tuple[Cleaning, list[str]]:
    """The cleaning with its language, and any remarks."""
    texts = table.some_texts(column, _TEXTS)
    length = max(_CHARACTERS, _TEXTS * _CHARACTERS // len(texts))
    pieces = " ".join(markup.visible(text[: 50 * length])[:length] for text in texts).split()
    notes = []
    if cleaning.tokens is Tokens.WORDS and pieces:
        numbers = [piece for piece in pieces if re.fullmatch(r"[\W_]*\d[\d\W_]*", piece)]
        codes = [piece for piece in pieces if piece.isascii() and re.search(r"\d", piece)]
        if len(codes) >= _ALL_CODES * len(pieces) and any(" " in text.strip() for text in texts):
            raise CodesError(
                f'The column "{column}" holds codes or numbers, such as {codes[0][:30]}, and no words.', AS_IS
            )
        if len(numbers) >= _MANY_NUMBERS * len(pieces):
            notes.append(f"About {len(numbers) / len(pieces):.0%} of the text is numbers. Only tokens as-is keep them.")
    if cleaning.language == AUTO:
        words = (piece for piece in pieces if not piece.isascii() or not re.search(r"[\d/@_]", piece))
        cleaning = replace(cleaning, language=language_of(" ".join(words)))
    return cleaning, notes
