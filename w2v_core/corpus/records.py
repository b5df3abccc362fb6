"""What is recorded of a table and of a corpus."""

from dataclasses import dataclass

from msgspec import Struct

from w2v_core.corpus.readers.layout import cell_text
from w2v_core.corpus.settings import Cleaning
from w2v_core.errors import UserError


@dataclass(frozen=True)
class Part:
    """The documents with one of `values`, in any letter case, or with a number from `low` to `high`."""

    column: str
    values: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None
    tokens: int | None = None  # at most this many, from documents drawn at random

    def __post_init__(self) -> None:
        values = (self.values,) if isinstance(self.values, str) else self.values
        object.__setattr__(self, "values", tuple(map(cell_text, values)))
        for name in ("low", "high"):
            if (bound := getattr(self, name)) is not None:
                object.__setattr__(self, name, float(bound))
        if self.low is not None and self.high is not None and self.low > self.high:
            raise UserError(f"The range runs backwards, from {self.low:g} to {self.high:g}. Swap its ends.")
        if bool(self.values) == (self.low is not None or self.high is not None):
            raise UserError(f'Choose either some values of "{self.column}" or a range of its numbers.')

    def __str__(self) -> str:
        if self.values:
            return " or ".join(self.values)
        low, high = (None if bound is None else f"{bound:.15g}" for bound in (self.low, self.high))
        return f"{low} to {high}" if low and high else f"from {low}" if low else f"up to {high}"


class TableRecord(Struct, frozen=True):
    name: str
    sha256: str  # of the file as it was given
    columns: list[str]
    text_column: str  # as guessed
    rows: int
    notes: list[str]
    created: str
    in_memory: bool  # it came from a notebook, and from no file
    token_columns: list[str]  # given as lists of tokens, which are not cleaned


class CorpusRecord(Struct, frozen=True):
    table: str
    column: str
    cleaning: Cleaning
    rules: int
    part: Part | None
    documents: int
    skipped: int  # rows whose cell was blank
    tokens: int
