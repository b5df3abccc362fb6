"""Two models that are compared, with what is slow to work out about them kept for everyone."""

from dataclasses import dataclass
from functools import cached_property

from w2v_core.analysis import model_comparison
from w2v_core.analysis.alignment import Alignment
from w2v_core.analysis.matching import SharedWords
from w2v_core.analysis.model_comparison import ModelComparison, frequent_places
from w2v_core.analysis.noise import Chance
from w2v_core.api.refs import Ref, entry_of
from w2v_core.caching import remembered
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.records import Status


@dataclass(frozen=True)
class Pair:
    entries: tuple[Entry, Entry]

    @classmethod
    def of(cls, a: Ref, b: Ref, workspace: Workspace | None = None) -> "Pair":
        pair = cls((entry_of(a, workspace), entry_of(b, workspace)))
        for entry in pair.entries:
            entry.load()  # says why, if it has no vectors
        return pair

    @property
    @remembered(8, lambda pair: pair.key)
    def shared(self) -> SharedWords:
        return SharedWords.of(self.entries[0].load(), self.entries[1].load())

    @property
    @remembered(8, lambda pair: pair.key)
    def alignment(self) -> Alignment:
        return Alignment.of(self.shared)

    @property
    @remembered(8, lambda pair: pair.chance_key)
    def chance(self) -> Chance:
        first, second, shuffled = ([run.load() for run in runs] for runs in self.chance_runs)
        return Chance((first, second), [half.with_words_of(self.entries[0].load()) for half in shuffled])

    @remembered(16, lambda pair, count, names: (pair.chance_key, count, names))
    def compared(self, count: int, names: bool) -> ModelComparison:
        places = frequent_places(self.shared, count, names=names)
        return model_comparison.compare_models(self.shared, places, self.chance)

    @cached_property
    def chance_runs(self) -> list[list[Entry]]:
        """Each model's finished repeats; and the shuffled halves, if the two are a finished split."""
        shuffled = self.entries[0].shuffled_with(self.entries[1])
        whole = all(run.status is Status.READY for run in [*self.entries, *shuffled])
        repeats = ([run for run in entry.repeats() if run.status is Status.READY] for entry in self.entries)
        return [*repeats, shuffled if whole else []]

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(entry.version for entry in self.entries)

    @property
    def chance_key(self) -> tuple[str, ...]:
        return *self.key, *(run.version for runs in self.chance_runs for run in runs)
