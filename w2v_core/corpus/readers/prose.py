"""Documents from plain text, which has no rows of its own."""

import html
import re
from collections.abc import Iterator
from itertools import chain, groupby, pairwise

from w2v_core.corpus.readers.layout import Contents
from w2v_core.corpus.readers.text_file import TextFile

_WRAPPED_WIDTH = (50, 130)
PIECE = 100_000  # characters


def is_wrapped(lines: list[str]) -> bool:
    """Paragraphs with blank lines between, whose own lines break mid-sentence at one width, as in a book."""
    inner = [line.strip() for line, after in pairwise(lines) if line.strip() and after.strip()]
    full = sum(
        _WRAPPED_WIDTH[0] <= len(line) <= _WRAPPED_WIDTH[1] and not re.search(r"[.!?]\W*$", line) for line in inner
    )
    blank = sum(not line.strip() for line in lines)
    return blank > len(lines) / 50 and len(inner) >= blank and full > 0.6 * len(inner)


def paragraphs(file: TextFile) -> Contents:
    groups = groupby(file.lines(), key=lambda line: bool(line.strip()))
    rows = (["".join(lines).strip()] for filled, lines in groups if filled)
    return Contents(["Text"], rows, ["The lines are wrapped, so each paragraph is one document."])


def wiki_articles(file: TextFile) -> Contents:
    """As WikiExtractor writes them: each between a line `<doc title="...">` and a line `</doc>`."""

    def rows() -> Iterator[list[str]]:
        title, lines = "", list[str]()
        for line in chain(file.lines(), ["</doc>"]):
            if not line.startswith(("<doc ", "</doc>")):
                lines.append(line)
                continue
            if text := "".join(lines).strip():
                yield [title, text]
            title, lines = html.unescape(found[1]) if (found := re.search('title="([^"]*)"', line)) else "", []

    return Contents(["Title", "Text"], rows(), ["Each <doc> is one document."])


def unbroken(file: TextFile) -> Contents:
    """For text with no line breaks at all, such as the text8 corpus."""

    def rows() -> Iterator[list[str]]:
        with file.open() as text:
            left = ""
            while more := text.read(PIECE):
                piece, _, left = (left + more).rpartition(" ") if " " in more else (left + more, "", "")
                yield [piece]
            if left.strip():
                yield [left]

    return Contents(["Text"], rows(), [f"The text has no line breaks, so it is cut every {PIECE:,} characters."])
