"""What a run's curves say about it, in plain words."""

import math
from collections.abc import Iterator, Sequence
from enum import StrEnum
from statistics import fmean

from w2v_core.results import Result
from w2v_core.training.progress import Progress
from w2v_core.training.settings import EngineKind, Schedule, Settings

_LITTLE_TEXT = 200_000  # tokens
_STRETCHES = 10
_HIGH_RATE = 0.1  # Adam's rates are a tenth of plain gradient descent's


class Severity(StrEnum):
    HEALTHY = "healthy"
    CAUTION = "caution"
    FAILED = "failed"  # the vectors can't be relied on


class Finding(Result):
    title: str
    advice: str
    severity: Severity


def diagnose(settings: Settings, tokens: int, curve: Sequence[Progress], share: float = 1) -> list[Finding]:
    """Of a run that ended at this `share` of its length. Empty if it made too few reports to tell."""
    if share < 1:  # the rules below read a whole curve, under a whole schedule
        advice = "Its vectors are unfinished, and its curve can't be judged yet. Resume it to finish."
        return [_finding(f"It was stopped at {min(share, 0.99):.0%}", advice)]
    losses = _smoothed([(report.share, report.loss) for report in curve])
    if len(losses) < 3:
        return []
    findings = list(_faults(settings, tokens, losses, _smoothed([(one.share, one.held_out_loss) for one in curve])))
    fell = (
        f"The loss settled at {losses[-1]:.2f}. Guessing, without looking at the words, gets {_guessing(settings):.2f}."
    )
    return findings or [_finding("It looks healthy", fell, Severity.HEALTHY)]


def final_loss(curve: Sequence[Progress]) -> float:
    """The mean over the last tenth of the run."""
    return _smoothed([(report.share, report.loss) for report in curve])[-1]


def _faults(settings: Settings, tokens: int, losses: list[float], held_out: list[float]) -> Iterator[Finding]:
    guessing, last, middle = _guessing(settings), losses[-1], len(losses) // 2
    # A healthy loss falls most at first. Under too high a rate it stays up until the schedule has brought that down.
    held_up = losses[middle] > guessing and losses[middle] - last > max(0.1 * last, 2 * (losses[1] - losses[middle]))
    stuck = last > 0.975 * guessing
    if (held_up or stuck) and settings.lr > (_HIGH_RATE / 10 if settings.engine is EngineKind.TEXTBOOK else _HIGH_RATE):
        yield _finding(
            "The learning rate is too high",
            f"Halfway through, the loss was still {losses[middle]:.2f}, where mere guessing gets {guessing:.2f}. The "
            f"steps overshoot. Lower the rate from {settings.lr:g}.",
            Severity.FAILED,
        )
    elif stuck:
        yield _finding(
            "It has hardly learned",
            f"The loss ended at {last:.2f}, and guessing without looking at the words gets {guessing:.2f}. "
            "Train for longer, or raise the learning rate.",
            Severity.FAILED,
        )
    elif settings.schedule is Schedule.CONSTANT and last < 0.97 * losses[-2]:
        yield _finding("It was still learning", "The loss was falling fast at the end. Give it more epochs.")
    if held_out and held_out[-1] > 1.04 * min(held_out) and last < losses[held_out.index(min(held_out))]:
        yield _finding(
            "It is learning the text by heart",
            f"On unseen text the loss rose again, from {min(held_out):.2f} to {held_out[-1]:.2f}, while on the "
            "training text it fell. The neighbours may still be the best that this text gives. More text is the cure.",
        )
    elif tokens < _LITTLE_TEXT:
        yield _finding(
            "There is little text",
            f"With {tokens:,} tokens, a low loss means that it has learned these sentences, not the language. "
            "Expect neighbours to change with the seed.",
        )
    if not 0 < settings.sample < 0.01 and tokens >= _LITTLE_TEXT and not settings.remove_stop_words:
        yield _finding(
            "Frequent words take most of the effort",
            "With no subsampling, most pairs hold a word such as the, which says little about its neighbour. "
            "Set the threshold near 0.0001.",
        )


def _finding(title: str, advice: str, severity: Severity = Severity.CAUTION) -> Finding:
    return Finding(title=title, advice=advice, severity=severity)


def _guessing(settings: Settings) -> float:
    """The loss of always answering "true" with the share of pairs that are: one in 1 + negatives."""
    return math.log(1 + settings.negatives) + settings.negatives * math.log(1 + 1 / settings.negatives)


def _smoothed(points: list[tuple[float, float | None]]) -> list[float]:
    """The mean over each tenth of the run. One report can be of a few steps only."""
    stretches: dict[int, list[float]] = {}
    for share, value in points:
        if value is not None and share:
            stretches.setdefault(math.ceil(_STRETCHES * share / points[-1][0]), []).append(value)
    return [fmean(values) for values in stretches.values()]
