"""What scores show, in sentences. docs/performance.md has how often they are wrong."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from w2v_core.analysis.scoring.marking import Score, gap
from w2v_core.analysis.scoring.measures import Measure
from w2v_core.analysis.scoring.seed_noise import Cell, widest_gap
from w2v_core.training.settings import DECLARED

_COUNTS = ("dim", "negatives", "epochs", "shared_negatives")


def of_grid(
    names: Sequence[str], scores: Mapping[Cell, Sequence[float]], measure: Measure, noise: float | None
) -> list[str]:
    """Whether each setting matters. `noise` is the largest gap that seeds explain."""
    if len(scores) < 2:
        return []
    means = {cell: fmean(own) for cell, own in scores.items()}

    def called(cell: Cell, *only: int) -> str:
        return " with ".join(f"{DECLARED[names[at]].spec.label.lower()} {cell[at]}" for at in only or range(len(names)))

    best = max(means, key=lambda cell: measure.sign * means[cell])
    if noise is None:
        return [f"The best score is {means[best]:.3f}, for {called(best)}. With one seed each, that may be luck."]
    sentences = []
    for at, name in enumerate(names):
        if not (pair := widest_gap(scores, at)):
            continue
        better, worse = pair[:: measure.sign]
        label, size = DECLARED[name].spec.label, abs(means[better] - means[worse])
        subject = f"The number of {label.lower()}" if name in _COUNTS else label
        if size > noise:
            held = f", at {called(better, 1 - at)}" if len(names) > 1 else ""
            sentences.append(
                f"{subject} matters: the score is {means[better]:.3f} with {better[at]} "
                f"and {means[worse]:.3f} with {worse[at]}{held}."
            )
        else:
            sentences.append(f"{subject} makes no difference that these runs can tell: its widest gap is {size:.3f}.")
    sentences.append(f"Seeds alone explain gaps of up to {noise:.3f}.")
    close = [cell for cell in means if cell != best and abs(means[best] - means[cell]) <= noise]
    if max(means.values()) - min(means.values()) <= noise:
        sentences.append("More seeds could show a smaller effect.")
    elif close or len(names) > 1:
        rivals = (
            "no other is" if not close else f"{called(close[0])} is" if len(close) == 1 else f"{len(close)} others are"
        )
        sentences.append(f"The best is {called(best)}, and {rivals} within noise of it.")
    return sentences


def of_search(runs: int, default: Score, winner: Score | None) -> list[str]:
    """Both scores are on items that played no part in the choice. With no `winner`, the default won."""
    if winner is None:
        return [
            f"None of the {runs - 1} other runs beat the default." if runs > 1 else "Only the default has been tried.",
            f"It scores {default.value:.3f} on the {default.items:,} items that were held back.",
        ]
    found = gap(winner, default)
    if found.margin is None:
        judged = "Those are too few to tell a gap from noise."
    elif not found.beyond_noise:
        judged = f"That gap is within noise (±{found.margin:.3f}), so it may be no better."
    else:
        judged = f"It is {'better' if found.size > 0 else 'worse'} by more than noise (±{found.margin:.3f})."
    return [
        f"The winner of {runs} runs scores {winner.value:.3f} and the default {default.value:.3f}, "
        f"on {default.items:,} items that played no part in the choice.",
        judged,
    ]
