"""What a run reports as it goes."""

from dataclasses import dataclass, field
from typing import Any

State = dict[str, Any]  # named NumPy arrays, from which a run can go on


@dataclass(frozen=True)
class Progress:
    epoch: float  # 1.5 is halfway through the second
    share: float  # of the whole run
    seconds: float
    words_per_second: float  # of the corpus, counted before subsampling
    loss: float | None  # the mean for one example since the last report
    held_out_loss: float | None
    ends_epoch: bool = False
    epoch_loss: float | None = None  # the mean over the epoch so far
    neighbours: dict[str, list[tuple[str, float]]] = field(default_factory=dict)  # of the watched words
    scores: dict[str, tuple[float, int]] = field(default_factory=dict)  # for each test, the score and its items

    @property
    def seconds_left(self) -> float | None:
        return self.seconds * (1 - self.share) / self.share if self.share else None


def duration(seconds: float) -> str:
    whole = round(seconds)
    if whole < 100:
        return f"{whole} s" if whole or not seconds else "under 1 s"
    if whole < 600:
        return f"{whole // 60} min {whole % 60} s".removesuffix(" 0 s")
    minutes = round(seconds / 60)
    return f"{minutes} min" if minutes < 90 else f"{minutes // 60} h {minutes % 60} min".removesuffix(" 0 min")
