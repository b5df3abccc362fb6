"""The stored runs that tell how far two models would differ by chance."""

from collections.abc import Sequence

from w2v_core.analysis.noise import Chance
from w2v_core.workspace import seeds, splits
from w2v_core.workspace.entry import Entry


def chance_runs(entries: Sequence[Entry]) -> list[list[Entry]]:
    """Each model's finished repeats, and the shuffled halves if the two are a split."""
    return [*map(seeds.finished_repeats, entries), splits.finished_shuffle(*entries)]


def chance_of(entries: Sequence[Entry]) -> Chance:
    first, second, shuffled = ([run.load() for run in runs] for runs in chance_runs(entries))
    words = entries[0].load() if shuffled else None
    return Chance((first, second), [half.with_words_of(words) for half in shuffled if words])
