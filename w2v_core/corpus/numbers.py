"""A column's numbers. One cell can't tell 20100512 from a date or 1.234 from a thousand, but its column can."""

import re
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from w2v_core.errors import UserError

YEAR = re.compile(r"(?<!\d)(?<!\s[-+])[12]\d{3}(?!\d)")
_COMPACT_DATE = re.compile(r"(1[5-9]|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\.0)?")
_DOTTED_DATE = re.compile(r"\d\d?\.\d\d?\.\d{4}|\d{4}\.\d\d?\.\d\d?")
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CHF|INR)"
_AMOUNT = re.compile(
    rf"(?P<sign>[-−+]?)\s?{_CURRENCY}?\s?(?P<inner>-?)(?P<digits>\d{{1,3}}(?:[\s']\d{{3}})+(?:[.,]\d+)?|[\d.,]*\d)"
    rf"(?P<power>e[-+]?\d{{1,2}})?\s?(?P<scale>k|m|bn?|thousand|million|billion)?\s?(?:{_CURRENCY}|%)?",
    re.IGNORECASE,
)
_SCALES = {"k": 1e3, "t": 1e3, "m": 1e6, "b": 1e9}
_DECIMAL_POINT = re.compile(r"[-+]?([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d+)?")
_DECIMAL_COMMA = re.compile(r"[-+]?([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d+)?")
_LONGEST_DATE = 40
_MOST = 0.8  # of the cells that are filled


def numbers_in(cells: list[str], column: str = "") -> NDArray[np.float64] | None:
    """None for a column that holds neither numbers nor dates. A date counts as its year; any other cell is NaN."""
    distinct = {cell: cell.strip() for cell in set(cells)}
    filled = [cell for cell in distinct.values() if cell]
    read = _year if _are_dates(filled) else _amount_reader(filled)
    values = {cell: read(bare) for cell, bare in distinct.items()}
    numbers = np.array([values[cell] for cell in cells], np.float64)
    if re.search(r"date|_at$|timestamp", column.lower()) and (np.abs(numbers) > 1e11).mean() > 0.5:
        known = np.isfinite(numbers)  # milliseconds since 1970, as pandas writes JSON
        numbers[known] = numbers[known].astype("datetime64[ms]").astype("datetime64[Y]").astype(np.int64) + 1970
    return numbers if 0 < _MOST * sum(map(bool, map(str.strip, cells))) <= np.isfinite(numbers).sum() else None


def numbers_of(cells: list[str], column: str) -> NDArray[np.float64]:
    if (numbers := numbers_in(cells, column)) is None:
        raise UserError(
            f'"{column}" does not hold numbers, or dates with a four-digit year. Choose its values instead.'
        )
    return numbers


def _are_dates(cells: list[str]) -> bool:
    """Few of them are numbers that can't be a year or a date."""
    amounts = [cell for cell in cells if _AMOUNT.fullmatch(cell) and not _DOTTED_DATE.fullmatch(cell)]
    undated = [one for one in amounts if not re.fullmatch(rf"{YEAR.pattern}(\.0)?|{_COMPACT_DATE.pattern}|0", one)]
    return len(undated) <= len(cells) / 20


def _year(cell: str) -> float | None:
    found = YEAR.search(cell[:4] if _COMPACT_DATE.fullmatch(cell) else cell) if len(cell) <= _LONGEST_DATE else None
    return float(found[0]) if found else float(cell) if cell.isdecimal() and len(cell) in (3, 4) else None


def _amount_reader(cells: list[str]) -> Callable[[str], float | None]:
    """The decimal mark is the one that fits more cells. If both fit all, 1.200 beside a bare 995 is thousands."""
    digits = [re.sub(r"[\s']", "", found["digits"]) for cell in cells if (found := _AMOUNT.fullmatch(cell))]
    dotted_thousands = any(map(str.isdecimal, digits)) and any("." in one for one in digits)
    shapes = [_DECIMAL_COMMA, _DECIMAL_POINT] if dotted_thousands else [_DECIMAL_POINT, _DECIMAL_COMMA]
    shape = max(shapes, key=lambda shape: sum(bool(shape.fullmatch(one)) for one in digits))
    marks = str.maketrans({",": ""} if shape is _DECIMAL_POINT else {".": "", ",": "."})

    def read(cell: str) -> float | None:
        if not (found := _AMOUNT.fullmatch(cell)) or not shape.fullmatch(bare := re.sub(r"[\s']", "", found["digits"])):
            return None
        size = float(bare.translate(marks) + (found["power"] or "")) * _SCALES.get(
            (found["scale"] or " ")[0].lower(), 1
        )
        return -size if found["inner"] or found["sign"] in ("-", "−") else size

    return read
