"""The maps of every word and of every document, as the viewer draws them."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.graph import Graph
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.maps.documents import MOST_DOCUMENTS
from w2v_core.analysis.maps.regions import Region, Regions
from w2v_core.analysis.maps.tsne import Points
from w2v_core.analysis.maps.words import stop_word_mask
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.words import listing_of
from w2v_core.caching import remembered
from w2v_core.results import Result
from w2v_core.vectors.model import Model
from w2v_core.workspace import atlases
from w2v_core.workspace.atlases import Finished, Layout
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

if TYPE_CHECKING:
    from w2v_core.workspace.evidence import Evidence

__all__ = ["MOST_DOCUMENTS", "Region", "Regions"]

_SMALL, _WAIT_SECONDS = 500, 2  # a map of so few points is waited for, and need not be seen to settle


class LargeMap(Result):
    """As far as it has got. What is None comes when the `share` that is done reaches 1."""

    labels: list[str]
    points: Points
    share: float
    total: int  # words or documents that the model has
    shown: NDArray[np.intp]  # the points that are not hidden, those that most deserve a label first
    regions: Regions | None = None
    lists: Graph | None = None  # of neighbours
    kept: float | None = None  # the share of ten true neighbours that are among the ten nearest on the map
    counts: NDArray[np.int64] | None = None  # of a trained model's words
    floors: NDArray[np.int64] | None = None  # of their lists
    rows: NDArray[np.intp] | None = None  # of documents: in the table, from 1


def word_map(
    model: Ref, *, min_count: int | None = None, hide_names: bool = False, workspace: Workspace | None = None
) -> LargeMap:
    """Starts the layout if need be, and doesn't wait for it."""
    entry, listing = entry_of(model, workspace), listing_of(min_count, hide_names)
    vectors, layout = entry.load(), atlases.of_words(entry)
    finished, count = _finished(layout), len(layout.ids)
    lister = atlases.lister_of(entry, listing)
    return LargeMap(
        labels=vectors.words[:count],
        total=len(vectors),
        shown=shown_words(vectors, lister.listed),
        counts=None if vectors.counts is None else lister.counts,
        floors=None if vectors.counts is None else lister.floors,
        lists=finished and (finished.lists if listing == Listing() else _lists(entry, finished, listing)),
        **_so_far(layout, finished),
    )


def document_map(model: Ref, *, workspace: Workspace | None = None) -> LargeMap:
    """Likewise. The longest documents come first."""
    from w2v_core.workspace.evidence import evidence_of  # loads Arrow, which a map of words doesn't need

    evidence = evidence_of(entry := entry_of(model, workspace))
    layout = atlases.of_documents(entry)
    finished = _finished(layout)
    return LargeMap(
        labels=_titles(evidence, layout),
        total=evidence.corpus.documents,
        shown=np.arange(len(layout.ids)),
        rows=evidence.corpus.rows[layout.ids] + 1,
        lists=finished and finished.lists,
        **_so_far(layout, finished),
    )


def shown_words(model: Model, listed: NDArray[np.bool_]) -> NDArray[np.intp]:
    order = np.argsort(stop_word_mask(model, len(listed)), kind="stable")
    return order[listed[order]]


def _finished(layout: Layout) -> Finished | None:
    return layout.finished(_WAIT_SECONDS if len(layout.ids) <= _SMALL else 0)


def _so_far(layout: Layout, finished: Finished | None) -> dict[str, Any]:
    if finished is None:
        return {"points": layout.points, "share": layout.share}
    return {"points": finished.atlas.points, "share": 1, "regions": finished.atlas.regions, "kept": finished.atlas.kept}


@remembered(8, lambda evidence, layout: (evidence, layout))
def _titles(evidence: "Evidence", layout: Layout) -> list[str]:
    from w2v_core.workspace.search import search_in

    return search_in(evidence).labels(layout.ids)


@remembered(8, lambda entry, finished, listing: (entry.version, listing))
def _lists(entry: Entry, finished: Finished, listing: Listing) -> Graph:
    count = len(finished.atlas.points)
    return atlases.lister_of(entry, listing).lists(entry.load().unit_vectors(slice(count)), finished.atlas.graph)
