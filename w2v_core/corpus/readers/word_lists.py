"""A user's own test: word pairs, with or without ratings, or analogies of four words."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from w2v_core.corpus.readers.choices import Reading
from w2v_core.corpus.readers.text_file import TextFile
from w2v_core.corpus.readers.workbook import from_workbook
from w2v_core.errors import UserError
from w2v_core.packed import ZIP, File

MOST_ITEMS = 20_000
_LONGEST_LINE = 1000
_SEPARATORS = "\t;|, "
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d\d?)?", re.IGNORECASE)
_HEADING = re.compile(r"(word|wort|mot|term|token|w)[ _]?[1-4a-d]", re.IGNORECASE)

Cells = list[str]


class Item(NamedTuple):
    words: tuple[str, ...]
    rating: float | None = None
    section: str = ""


def lines_of(file: File) -> list[str]:
    """A workbook's cells get tabs between them. It stops reading well past the limit."""
    with file.open() as stream:
        workbook = stream.read(4) == ZIP
    lines = map("\t".join, from_workbook(file, Reading(header=False)).rows) if workbook else TextFile(file).lines()
    return [line[:_LONGEST_LINE] for line in islice(lines, 3 * MOST_ITEMS)]


def read_pairs(lines: Sequence[str]) -> list[Item]:
    lines = [re.sub(r"(?<=, )([-+]?\d+),(\d+)", r"\1.\2", line) for line in lines]  # tiger, cat, 7,4
    if unclear := next((line for line in lines if re.fullmatch(r"[^\t;|]*[^\W\d]\W?,[-+]?\d+,\d+\s*", line)), None):
        raise UserError(
            f'In "{unclear.strip()[:60]}", the last comma may be a decimal one or may start another column. '
            "Write the rating with a point, or put semicolons between the cells."
        )
    items = _read(lines, [_rated_pair, _pair], 'two words and a rating, as in "tiger, cat, 7.4"; or, on all, just two')
    if len(items) > 1 and len({item.rating for item in items} - {None}) == 1:
        raise UserError("All the pairs have the same rating, so there is nothing to rank. Vary it, or leave it out.")
    return items


def read_analogies(lines: Sequence[str]) -> list[Item]:
    lines = [
        re.sub(r"(?<=\w)\s*::?\s*(?=\w)", "\t", line) if "::" in line else line for line in lines
    ]  # a : b :: c : d
    return _read(lines, [_analogy], 'four words, as in "man, woman, king, queen"')


def _read(lines: Sequence[str], shapes: Iterable[Callable[[Cells], Item | None]], wanted: str) -> list[Item]:
    """Under the separator and the shape that fit the most lines. What comes before the first item is a title."""
    numbered = {at: line for at, line in enumerate(lines, 1) if re.search(r"\w", line) and line.lstrip()[0] not in "#:"}
    readings = (
        {at: shape(_cells(line, separator)) for at, line in numbered.items()}
        for shape in shapes
        for separator in _SEPARATORS
    )
    # A header fits an unrated pair, where it fits no rated one. That one line must not decide.
    read = max(readings, key=lambda read: sum(map(bool, list(read.values())[len(read) > 1 :])))
    if not (items := [item for item in read.values() if item]):
        raise UserError(f"No line of the test fits. Each needs {wanted}.")
    first = next(at for at, item in read.items() if item)
    if misfit := next((at for at, item in read.items() if at > first and not item), None):
        raise UserError(f'Line {misfit:,} of the test is "{numbered[misfit].strip()[:60]}". Each line needs {wanted}.')
    if len(items) > MOST_ITEMS or len(lines) >= 3 * MOST_ITEMS:
        raise UserError(f"A test may have {MOST_ITEMS:,} items, and this has more. Give a part of it.")
    header = any(map(_HEADING.fullmatch, items[0].words)) or "".join(items[0].words).lower() in ("ab", "abcd")
    return _merged(items[header:])


def _merged(items: Sequence[Item]) -> list[Item]:
    """A pair that several people rated is one item, with the mean of their ratings."""
    repeats: dict[tuple[str, ...], list[Item]] = {}
    for item in items:
        repeats.setdefault(item.words, []).append(item)
    merged = []
    for same in repeats.values():
        ratings = [item.rating for item in same if item.rating is not None]
        merged.append(same[0]._replace(rating=fmean(ratings) if ratings else None))
    return merged


def _cells(line: str, separator: str) -> Cells:
    line = " ".join(line.split()) if separator == " " else re.sub(r"[\r\n\0]", "", line)
    row = next(csv.reader([line[:_LONGEST_LINE]], delimiter=separator, skipinitialspace=True))
    cells = [cell.strip() for cell in row if cell.strip()]
    numbered = len(cells) > 2 and cells[0].isdecimal() and not any(map(_NUMBER.fullmatch, cells[1:3]))
    return cells[numbered:]


def _rated_pair(cells: Cells) -> Item | None:
    rating = next(filter(_NUMBER.fullmatch, cells[2:]), None)
    return None if rating is None else Item(tuple(cells[:2]), float(rating.replace(",", ".")))


def _pair(cells: Cells) -> Item | None:
    return Item(tuple(cells)) if len(cells) == 2 else None


def _analogy(cells: Cells) -> Item | None:
    return Item(tuple(cells)) if len(cells) == 4 else None
