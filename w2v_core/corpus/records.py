"""What is recorded of a table and of a corpus."""

from dataclasses import dataclass

from msgspec import Struct

from w2v_core.corpus.readers.choices import Reading
from w2v_core.corpus.readers.layout import cell_text
from w2v_core.corpus.settings import Cleaning
from w2v_core.errors import UserError


@dataclass(frozen=True)
class Part:
    """The documents whose cell is one of `values`, `has` one as whole words, or is a number from `low` to `high`.

    Letter case doesn't matter.
    """

    column: str
    values: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None
    tokens: int | None = None  # at most this many, from documents drawn at random
    has: tuple[str, ...] = ()
    also: tuple["Part", ...] = ()  # further conditions, which must all hold

    def __post_init__(self) -> None:
        for name in ("values", "has"):
            given = getattr(self, name)
            object.__setattr__(self, name, tuple(map(cell_text, (given,) if isinstance(given, str) else given)))
        for name in ("low", "high"):
            if (bound := getattr(self, name)) is not None:
                object.__setattr__(self, name, float(bound))
        object.__setattr__(self, "also", tuple(one if isinstance(one, Part) else Part(**one) for one in self.also))
        if self.low is not None and self.high is not None and self.low > self.high:
            raise UserError(f"The part's range runs backwards, from {self.low:g} to {self.high:g}. Swap its ends.")
        if bool(self.values or self.has) == (self.low is not None or self.high is not None):
            raise UserError(f'Choose either some values of "{self.column}" or a range of its numbers.')

    @property
    def conditions(self) -> list["Part"]:
        return [self, *(inner for one in self.also for inner in one.conditions)]

    def __str__(self) -> str:
        low, high = (None if bound is None else f"{bound:.15g}" for bound in (self.low, self.high))
        own = " or ".join([*self.values, *(f"with {value}" for value in self.has)])
        own = own or (f"{low} to {high}" if low and high else f"from {low}" if low else f"up to {high}")
        return ", ".join([own, *(f"{one.column} {one}" for one in self.also)])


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
    chosen: Reading
    used: Reading
    sheets: list[str]


class CorpusRecord(Struct, frozen=True):
    table: str
    column: str
    cleaning: Cleaning  # with the language that was found
    rules: int
    part: Part | None
    documents: int
    skipped: int  # rows whose cell was blank
    longest: int | None  # tokens; a longer document is trained on in pieces
    notes: list[str]
    tokens: int
