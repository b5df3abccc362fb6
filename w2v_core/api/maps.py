"""Words laid out on a plane."""

from collections.abc import Callable, Iterable, Sequence
from numbers import Integral, Real

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.lookup import typed_list
from w2v_core.analysis.maps import projection
from w2v_core.analysis.maps.clusters import MOST_CLUSTERS as MOST_REGIONS
from w2v_core.analysis.maps.clusters import Clusters, clusters
from w2v_core.analysis.maps.projection import MOST_WORDS as MOST_MAPPED
from w2v_core.analysis.maps.projection import TRUSTED_NEIGHBOURS, MapMethod, Method, Projection
from w2v_core.analysis.maps.words import MOST_TRAINED, mapped_count
from w2v_core.api.arguments import OnNote, Words, check_count, note_unused, silent, verb
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.words import forms_in, listing_of, look_up_all, note_floor
from w2v_core.caching import remembered
from w2v_core.errors import UserError
from w2v_core.formatting import some_of
from w2v_core.results import Result
from w2v_core.workspace import atlases
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

__all__ = ["MOST_MAPPED", "MOST_REGIONS", "TRUSTED_NEIGHBOURS", "MapMethod"]

_MOST_CENTRES = 30
_USUAL_NEIGHBOURS = 20
_MOST_PERPLEXITY = 100
_POLL_SECONDS = 0.25

OnShare = Callable[[float], object]


class MapPoint(Result):
    word: str
    x: float
    y: float
    region: str


class SolidMapPoint(MapPoint):
    z: float


class WordMap(list[MapPoint]):
    """A row for each word, and as attributes the same by column, with how far to trust it.

    The stored map of every word has no `trustworthiness`, but says what share of ten true neighbours it has `kept`.
    """

    def __init__(
        self,
        entry: Entry,
        laid_out: Projection,
        regions: list[str],
        region_of: NDArray[np.integer],
        kept: float | None = None,
    ) -> None:
        self._entry, self._projection = entry, laid_out
        self.words, self.points = laid_out.words, laid_out.points
        self.perplexity, self.trustworthiness = laid_out.perplexity, laid_out.trustworthiness
        self.regions, self.region_of, self.kept = regions, region_of, kept
        row = MapPoint if self.points.shape[1] == 2 else SolidMapPoint
        super().__init__(
            row(word=word, region=self.regions[region], **dict(zip("xyz", point, strict=False)))
            for word, region, point in zip(self.words, self.region_of.tolist(), self.points.tolist(), strict=True)
        )

    def place(self, words: Sequence[str]) -> NDArray[np.float64]:
        """A word that is not on the map goes beside the one most like it."""
        return projection.placed(self._entry.load(), self._projection, words)

    def frequencies(self) -> tuple[NDArray[np.intp], NDArray[np.int64] | None]:
        """Each word's rank from 1, and its count if the model has counts."""
        model = self._entry.load()
        rows = np.array([model.rows[word] for word in self.words])
        return rows + 1, None if model.counts is None else model.counts[rows]


@verb
def map(
    model: Ref,
    words: int | Words | None = None,
    *,
    around: Words | None = None,
    each: int = _USUAL_NEIGHBOURS,
    min_count: int | None = None,
    hide_names: bool = False,
    stop_words: bool = False,
    method: str | None = None,
    dims: int = 2,
    perplexity: float | None = None,
    seed: int = 0,
    regions: int | None = None,
    workspace: Workspace | None = None,
    on_progress: OnShare = silent,
    on_note: OnNote = silent,
) -> WordMap:
    """Lay out every word; or so many of the most frequent `words`, a list of them, or `each` neighbours `around` a few.

    The `method` is tsne, or pca, which alone has three `dims`. With no choices, this is the stored map of the Map page.
    """
    if method not in (None, *MapMethod):
        raise UserError(f"`method` can't be {method!r}. Choose {' or '.join(MapMethod)}.")
    if perplexity is not None and not (isinstance(perplexity, Real) and 1 <= float(perplexity) <= _MOST_PERPLEXITY):
        raise UserError(f"`perplexity` can't be {perplexity!r}. Choose a number from 1 to {_MOST_PERPLEXITY:,}.")
    check_count("dims", dims, 2, 3)
    check_count("seed", seed, 0, 2**32 - 1)
    check_count("regions", 1 if regions is None else regions, 1, MOST_REGIONS)
    if dims == 3 and method == MapMethod.TSNE:
        raise UserError("t-SNE is offered in two dimensions only. For three, choose the `method` pca.")
    name = MapMethod(method or (MapMethod.PCA if dims == 3 else MapMethod.TSNE))
    entry, listing = entry_of(model, workspace), listing_of(min_count, hide_names)
    vectors = entry.load()
    note_floor(entry, listing, 1, on_note)
    if name is MapMethod.PCA:
        note_unused(on_note, "on PCA", perplexity=perplexity, seed=seed)
    if around is None:
        note_unused(on_note, "without `around`", each=each != _USUAL_NEIGHBOURS)
    if around is not None or not isinstance(words, Integral):
        note_unused(on_note, "unless `words` is a number", stop_words=stop_words)

    if around is not None:
        note_unused(on_note, "with `around`", words=words is not None)
        drawn = neighbourhoods(
            model, around, each, min_count=min_count, hide_names=hide_names, workspace=workspace, on_note=on_note
        )
    elif words is None:
        if (count := mapped_count(vectors)) < len(vectors):
            on_note(f"The map has the {count:,} most frequent of the {len(vectors):,} words.")
        rows = np.flatnonzero(listing.asked_for(vectors)[:count])
        if (name, perplexity, seed, regions) == (MapMethod.TSNE, None, 0, None):
            return _whole(entry, rows, on_progress)
        drawn = [vectors.words[row] for row in rows]
    elif isinstance(words, Iterable):
        known = look_up_all(model, words, most=MOST_MAPPED, workspace=workspace, on_note=on_note)
        is_listed = listing.asked_for(vectors)
        drawn = [word for word in known if is_listed[vectors.rows[word]]]
        if hidden := [word for word in known if not is_listed[vectors.rows[word]]]:
            on_note(f"Left out, as names or as too rare: {some_of(hidden)}")
    else:
        drawn = frequent_words(
            model, words, stop_words=stop_words, min_count=min_count, hide_names=hide_names, workspace=workspace
        )
    laid_out = _projected(entry, tuple(drawn), Method(name, dims, perplexity or Method.perplexity, seed), on_progress)
    found = _regions(entry, tuple(drawn), regions or MOST_REGIONS)
    return WordMap(entry, laid_out, found.names, found.of_word)


def frequent_words(
    model: Ref,
    count: int,
    *,
    stop_words: bool,
    min_count: int | None = None,
    hide_names: bool = False,
    workspace: Workspace | None = None,
) -> list[str]:
    check_count("words", count, projection.FEWEST_WORDS, MOST_TRAINED)
    vectors = entry_of(model, workspace).load()
    return projection.frequent_words(vectors, count, listing_of(min_count, hide_names), stop_words=stop_words)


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
    words = projection.neighbourhoods(vectors, centres, each, listing_of(min_count, hide_names))
    if len(words) > MOST_MAPPED:
        on_note(f"That makes {len(words):,} words, and the map has the nearest {MOST_MAPPED:,}.")
    return words[:MOST_MAPPED]


def _whole(entry: Entry, rows: NDArray[np.intp], on_progress: OnShare) -> WordMap:
    layout = atlases.of_words(entry)
    while not (finished := layout.finished(_POLL_SECONDS)):
        on_progress(layout.share)
    atlas, words = finished.atlas, entry.load().words
    names = [region.name for region in atlas.regions.all if not region.level]
    laid_out = Projection([words[row] for row in rows], atlas.points[rows], None, None)
    return WordMap(entry, laid_out, names, atlas.regions.of_point[0, rows], atlas.kept)


@remembered(48, lambda entry, words, method, on_progress: (entry.version, words, method))
def _projected(entry: Entry, words: tuple[str, ...], method: Method, on_progress: OnShare) -> Projection:
    return projection.project(entry.load(), words, method, on_progress)


@remembered(48, lambda entry, words, count: (entry.version, words, count))
def _regions(entry: Entry, words: tuple[str, ...], count: int) -> Clusters:
    return clusters(entry.load(), words, count)
