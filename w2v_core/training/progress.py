"""What a run reports as it goes."""

from dataclasses import dataclass, field

from w2v_core.errors import UserError


class DivergedError(UserError):
    def __init__(self, rate: float) -> None:
        super().__init__(f"Training diverged: the numbers grew past any limit. Lower the learning rate from {rate:g}.")


@dataclass(frozen=True)
class Progress:
    epoch: float  # 1.5 is halfway through the second. Later stages count on from the first.
    share: float  # of the whole run
    seconds: float
    words_per_second: float  # of the corpus, counted before subsampling
    loss: float | None  # the mean for one example since the last report
    held_out_loss: float | None
    ends_epoch: bool = False
    epoch_loss: float | None = None  # the mean over the epoch so far
    stage: int = 0  # its place among the run's `Stages`. Only the first marks the ends of its epochs.
    ends_stage: bool = False
    neighbours: dict[str, list[tuple[str, float]]] = field(default_factory=dict)  # of the watched words
    counts: dict[str, int] = field(default_factory=dict)  # of those neighbours
    floors: dict[str, int] = field(default_factory=dict)  # the least count that each watched word's list allows
    places: dict[str, tuple[float, float, int]] = field(default_factory=dict)  # of those words, on a small map
    scores: dict[str, tuple[float, int]] = field(default_factory=dict)  # for each test, the score and its items

    @property
    def seconds_left(self) -> float | None:
        return self.seconds * (1 - self.share) / self.share if self.share else None
