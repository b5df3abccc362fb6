"""Two models that are compared, with what is slow to work out about them kept for everyone."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis import model_comparison
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.matching import SharedWords
from w2v_core.analysis.model_comparison import ModelComparison, Repeats, Verdict, band_of, frequent_places
from w2v_core.api.refs import Ref, entry_of
from w2v_core.caching import remembered
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.seeds import finished_repeats

if TYPE_CHECKING:
    from w2v_core.analysis.groups.survey import Survey


@dataclass(frozen=True)
class Pair:
    entries: tuple[Entry, Entry]
    listing: Listing | None = None  # narrows the words that are shared

    @classmethod
    def of(cls, a: Ref, b: Ref, workspace: Workspace | None = None) -> "Pair":
        pair = cls((entry_of(a, workspace), entry_of(b, workspace)))
        for entry in pair.entries:
            entry.load()  # says why, if it has no vectors
        return pair

    @property
    @remembered(8, lambda pair: pair.key)
    def shared(self) -> SharedWords:
        if self.listing:
            return Pair(self.entries).shared.listed(self.listing)
        return SharedWords.of(self.entries[0].load(), self.entries[1].load())

    @property
    def folders(self) -> list[Path]:
        """When one of these is deleted, `caching` forgets the results that were made from this."""
        return [entry.folder for entry in self.entries]

    @property
    def repeats(self) -> Repeats:
        return [[run.load() for run in runs] for runs in self._repeats]

    @cached_property
    def survey(self) -> "Survey | None":
        """The test between their documents, if they are from different parts of one text."""
        first, second = (entry.run.text if entry.is_run else None for entry in self.entries)
        if not first or not second or first.part == second.part or not first.same_source(second):
            return None
        from w2v_core.workspace.surveys import survey_between  # loads Arrow and SciPy, which other pairs don't need

        return survey_between(*self.entries)

    @property
    def tested_on(self) -> str | None:
        if self.survey is None:
            return None
        first, second = self.survey.design.groups.totals().tolist()
        first_name, second_name = self.survey.design.groups.names
        return f"{first_name} ({first:,}) against {second_name} ({second:,})"

    @remembered(16, lambda pair, count, names: (pair.key, pair.repeats_key, pair.survey, count, names))
    def compared(self, count: int, names: bool) -> ModelComparison:
        places = frequent_places(self.shared, count, names=names)
        return self._judged(model_comparison.compare_models(self.shared, places, self.repeats, count))

    def alone(self, place: int) -> ModelComparison:
        """One word, on lists as long as those of whole models: ten neighbours are too few to rank it."""
        return self._judged(self._ranked(band_of(self.shared, place)).only(place))

    @remembered(128, lambda pair, band: (pair.key, pair.repeats_key, int(band[0])))
    def _ranked(self, band: NDArray[np.intp]) -> ModelComparison:
        return model_comparison.compare_models(self.shared, band, self.repeats)

    def _judged(self, found: ModelComparison) -> ModelComparison:
        if self.survey is None:
            return found
        known, words = self.survey.design.corpus.word_ids, [self.shared.word(at, 0) for at in found.places.tolist()]
        tested = {one.word: one for one in self.survey.asked({word: known[word] for word in words if word in known})}
        verdicts = (
            Verdict(one.effect, one.q, one.differs) if one and one.q is not None else Verdict()
            for one in map(tested.get, words)
        )
        return replace(found, verdicts=list(verdicts))

    @property
    def key(self) -> tuple[object, ...]:
        return *(entry.version for entry in self.entries), self.listing

    @property
    def repeats_key(self) -> tuple[str, ...]:
        return tuple(run.version for runs in self._repeats for run in runs)

    @cached_property
    def _repeats(self) -> list[list[Entry]]:
        return [finished_repeats(entry, self.entries) for entry in self.entries]
