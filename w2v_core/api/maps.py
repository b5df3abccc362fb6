"""Words laid out on a plane, and a run replayed on one."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis import projection
from w2v_core.analysis.clusters import MOST_CLUSTERS as MOST_REGIONS
from w2v_core.analysis.clusters import Clusters, clusters
from w2v_core.analysis.examples import example_words
from w2v_core.analysis.film import neighbours_over_time, steady_frames
from w2v_core.analysis.lookup import typed_list
from w2v_core.analysis.projection import MOST_WORDS as MOST_MAPPED
from w2v_core.analysis.projection import TRUSTED_NEIGHBOURS, MapMethod, Method, Projection
from w2v_core.api.arguments import OnNote, Words, check_count, silent, verb
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.words import form_in, forms_in, listing_of
from w2v_core.caching import remembered
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.training.stages import Stages
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.snapshots import Snapshots

__all__ = ["MOST_MAPPED", "MOST_REGIONS", "TRUSTED_NEIGHBOURS", "MapMethod"]

_MOST_CENTRES = 30
_REPLAYED_FROM = 1500  # the most frequent words
_REPLAYED_OF_A_REGION = 16
_REPLAYED_NEIGHBOURS = 7

OnShare = Callable[[float], object]


class MapPoint(Result):
    word: str
    x: float
    y: float
    region: str


class SolidMapPoint(MapPoint):
    z: float


class WordMap(list[MapPoint]):
    """A row for each word, and as attributes the same by column, with how far to trust it."""

    def __init__(self, entry: Entry, laid_out: Projection, regions: Clusters) -> None:
        self._entry, self._projection = entry, laid_out
        self.words, self.points = laid_out.words, laid_out.points
        self.perplexity, self.trustworthiness = laid_out.perplexity, laid_out.trustworthiness
        self.regions, self.region_of = regions.names, regions.of_word
        row = MapPoint if self.points.shape[1] == 2 else SolidMapPoint
        super().__init__(
            row(word=word, region=self.regions[region], **dict(zip("xyz", point, strict=False)))
            for word, region, point in zip(self.words, self.region_of, self.points.tolist(), strict=True)
        )

    def place(self, words: Sequence[str]) -> NDArray[np.float64]:
        """A word that is not on the map goes beside the one most like it."""
        return projection.placed(self._entry.load(), self._projection, words)

    def frequencies(self) -> tuple[NDArray[np.intp], NDArray[np.int64] | None]:
        """Each word's rank from 1, and its count if the model has counts."""
        model = self._entry.load()
        rows = np.array([model.rows[word] for word in self.words])
        return rows + 1, None if model.counts is None else model.counts[rows]


class Replay(Result):
    words: list[str]  # the one that is followed comes first
    region_of: NDArray[np.intp]  # where each ends
    epochs: list[float]
    later_stages: dict[int, str]  # by frame, for those after the first run
    frames: NDArray[np.float64]  # (epochs, words, 2)
    neighbours: list[list[str]]  # of the first word, at each of the epochs
    min_count: int  # their floor
    among: int  # the most frequent words, of which the run kept snapshots
    losses: list[tuple[float, float]]  # by epoch


@verb
def map(
    model: Ref,
    words: int | Words = 300,
    *,
    around: Words | None = None,
    each: int = 20,
    min_count: int | None = None,
    hide_names: bool = False,
    stop_words: bool = False,
    method: str = MapMethod.TSNE,
    dims: int = 2,
    perplexity: float = 30,
    seed: int = 0,
    regions: int = MOST_REGIONS,
    workspace: Workspace | None = None,
    on_progress: OnShare = silent,
    on_note: OnNote = silent,
) -> WordMap:
    """Lay out so many of the most frequent `words`, or a list of them, or `each` neighbours `around` a few.

    The `method` is tsne or pca. Regions are found in the model's own space, and named by their most typical words.
    """
    if method not in list(MapMethod):
        raise UserError(f"`method` can't be {method!r}. Choose {' or '.join(MapMethod)}.")
    if not isinstance(perplexity, Real) or not 1 <= perplexity <= MOST_MAPPED:
        raise UserError(f"`perplexity` can't be {perplexity!r}. Choose a number from 1 to {MOST_MAPPED:,}.")
    check_count("dims", dims, 2, 3)
    check_count("seed", seed, 0, 2**32 - 1)
    check_count("regions", regions, 1, MOST_REGIONS)
    entry = entry_of(model, workspace)
    if around is not None:
        drawn = neighbourhoods(
            model, around, each, min_count=min_count, hide_names=hide_names, workspace=workspace, on_note=on_note
        )
    elif not isinstance(words, Iterable):
        drawn = frequent_words(model, words, stop_words=stop_words, workspace=workspace)
    else:
        drawn = forms_in(entry.load(), typed_list(words, MOST_MAPPED), on_note)
    laid_out = _projected(entry, tuple(drawn), Method(MapMethod(method), dims, perplexity, seed), on_progress)
    return WordMap(entry, laid_out, _regions(entry, tuple(drawn), regions))


def frequent_words(model: Ref, count: int, *, stop_words: bool, workspace: Workspace | None = None) -> list[str]:
    check_count("words", count, projection.FEWEST_WORDS, MOST_MAPPED)
    return projection.frequent_words(entry_of(model, workspace).load(), count, stop_words=stop_words)


def neighbourhoods(
    model: Ref,
    around: Words,
    each: int,
    *,
    min_count: int | None = None,
    hide_names: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> list[str]:
    check_count("each", each, 1, MOST_MAPPED)
    vectors = entry_of(model, workspace).load()
    centres = forms_in(vectors, typed_list(around, _MOST_CENTRES), on_note)
    return projection.neighbourhoods(vectors, centres, each, listing_of(min_count, hide_names))


def replay(
    model: Ref,
    word: str = "",
    *,
    min_count: int | None = None,
    hide_names: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Replay:
    """The typical words of the final regions, and one word with its neighbours, as they moved during the run."""
    entry = entry_of(model, workspace)
    vectors = entry.load()
    snapshots = Snapshots.read(entry.folder, len(vectors), vectors.dim)
    if entry.is_run:
        snapshots = snapshots.until(Stages(entry.run.settings).epoch_at(entry.outcome.share) + 1e-9)
    if len(snapshots.epochs) < 2:
        raise UserError(f'"{entry.name}" has no film: only a model that was trained here keeps snapshots of its run.')
    kept = vectors.words[: snapshots.vectors.shape[1]]
    followed = form_in(entry, word) if word else example_words(kept, vectors.stop_words)[0]
    if vectors.rows[followed] >= len(kept):
        on_note(f'The film has only the {len(kept):,} most frequent words, and "{followed}" is rarer.')
        followed = example_words(kept, vectors.stop_words)[0]
    listing = listing_of(min_count, hide_names)
    lists = neighbours_over_time(snapshots.vectors, vectors, vectors.rows[followed], _REPLAYED_NEIGHBOURS, listing)
    frequent = projection.frequent_words(vectors, _REPLAYED_FROM, stop_words=False)
    candidates = tuple(one for one in frequent if vectors.rows[one] < len(kept)) or tuple(kept)
    groups = [members[:_REPLAYED_OF_A_REGION] for members in _regions(entry, candidates, MOST_REGIONS).members]
    words = tuple(dict.fromkeys([followed, *lists[-1], *(one for rank in zip_longest(*groups) for one in rank if one)]))
    moving = np.nan_to_num(snapshots.vectors[:, [vectors.rows[one] for one in words]])
    floor = listing.floor(vectors, [vectors.rows[followed]], _REPLAYED_NEIGHBOURS)
    return Replay(
        words=list(words),
        region_of=_regions(entry, words, MOST_REGIONS).of_word,
        epochs=snapshots.epochs,
        later_stages={
            at: "Blended" if stage.settings else "With spelling"
            for stage in Stages(entry.run.settings).all[1:]
            for at, epoch in enumerate(snapshots.epochs)
            if epoch > stage.start
        },
        frames=steady_frames(moving, _projected(entry, words, Method(), silent).points),
        neighbours=lists,
        min_count=max(floor, vectors.count(len(kept) - 1) or 1) if len(kept) < len(vectors) else floor,
        among=len(kept),
        losses=[(report.epoch, report.loss) for report in entry.curve if report.loss is not None and not report.stage],
    )


@remembered(48, lambda entry, words, method, on_progress: (entry.version, words, method))
def _projected(entry: Entry, words: tuple[str, ...], method: Method, on_progress: OnShare) -> Projection:
    return projection.project(entry.load(), words, method, on_progress)


@remembered(48, lambda entry, words, count: (entry.version, words, count))
def _regions(entry: Entry, words: tuple[str, ...], count: int) -> Clusters:
    return clusters(entry.load(), words, count)
