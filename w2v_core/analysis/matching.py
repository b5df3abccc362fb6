"""Which word of one model is which word of another. The plots' `paris` is GoogleNews's `Paris`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.listing import Listing
from w2v_core.analysis.lookup import typed_word
from w2v_core.errors import UserError
from w2v_core.vectors.model import Model, has_capital

MOST_MATCHED = 250_000


def form_of(model: Model, text: str, beside: Sequence[Model] = ()) -> str | None:
    """The model's form of what was typed, or None.

    Capitals are taken as typed. A word in lower case takes the case that a trained model `beside` this one mostly
    saw, so that both show the same sense. Quotation marks ask for the word as it stands. Otherwise it is
    cleaned as the model's text was.
    """
    if text in model and not beside:
        return text
    word = typed_word(text)
    if len(word) > 2 and word[0] in '"“' and word[-1] in '"”' and word not in model:
        if (word := word[1:-1]) in model or not any(word in other for other in beside):
            return word if word in model else None
        text = word  # as it stands in the other model
    if word not in model and model.knows(cleaned := model.cleaned(text)) and cleaned != word.lower():
        word = cleaned
    spelling = word
    if not has_capital(word):
        usual = (other.spelling(other.rows[word]) for other in beside if other.spellings and word in other)
        spelling = next(usual, None) or word
    row = model.closest_form(word, spelling)
    return (text if text in model else None) if row is None else model.words[row]


def counterpart(model: Model, row: int, other: Model) -> int | None:
    return other.closest_form(model.words[row], model.spelling(row))


@dataclass(frozen=True, eq=False)
class SharedWords:
    """The words of two models, matched one to one, most frequent first."""

    models: tuple[Model, Model]
    rows: NDArray[np.intp]  # (2, words)
    lead: int  # which of the two gives the order

    @classmethod
    def of(cls, a: Model, b: Model) -> "SharedWords":
        models = (a, b)
        lead = min((0, 1), key=lambda side: (models[side].counts is None, len(models[side].words)))
        first, second = models[lead], models[1 - lead]
        taken: dict[int, int] = {}
        for row in range(min(len(first.words), MOST_MATCHED)):
            match = counterpart(first, row, second)
            # Of `Bill` and `bill`, which both lead to one word, the one that it would choose itself.
            if match is not None and (match not in taken or counterpart(second, match, first) == row):
                taken[match] = row
        pairs = np.array(sorted((row, match) for match, row in taken.items()), np.intp).reshape(-1, 2).T
        return cls(models, pairs[::-1] if lead else pairs, lead)

    def __len__(self) -> int:
        return int(self.rows.shape[1])

    def listed(self, listing: Listing) -> "SharedWords":
        """Those that both models' lists may hold. Only a floor that was asked for counts."""
        kept = [listing.asked_for(model)[rows] for model, rows in zip(self.models, self.rows, strict=True)]
        return replace(self, rows=self.rows[:, kept[0] & kept[1]])

    def require(self, count: int) -> None:
        if len(self) < count:
            a, b = self.models
            raise UserError(
                f'"{a.name}" and "{b.name}" have too few words in common: {len(self)}, and this needs {count}. '
                "Choose models of the same language."
            )

    def word(self, at: int, side: int | None = None) -> str:
        side = self.lead if side is None else side
        return self.models[side].words[int(self.rows[side, at])]

    def place(self, side: int, row: int) -> int | None:
        found = np.flatnonzero(self.rows[side] == row)
        return int(found[0]) if len(found) else None

    def is_name(self, at: int) -> bool:
        return any(model.is_name(row) for model, row in zip(self.models, self.rows[:, at].tolist(), strict=True))

    @property
    def counts(self) -> NDArray[np.int64] | None:
        """How often each word occurs; in two corpora, in the one that has it less."""
        known = [m.counts[rows] for m, rows in zip(self.models, self.rows, strict=True) if m.counts is not None]
        return np.min(known, axis=0) if known else None

    def coverage(self, side: int) -> tuple[float, float | None]:
        """The share of one model's words that the other has, and the share of its text that they make up."""
        model = self.models[side]
        text = None if model.counts is None else float(model.counts[self.rows[side]].sum() / model.counts.sum())
        return len(self) / len(model.words), text
