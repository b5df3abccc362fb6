"""A run replayed on a map."""

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.examples import example_words
from w2v_core.analysis.maps.atlas import Atlas, atlas_of, first_picture, graph_of
from w2v_core.analysis.maps.projection import check_enough
from w2v_core.analysis.maps.replay import drifting_frames, neighbours_over_time, table_of
from w2v_core.analysis.maps.tsne import Points
from w2v_core.analysis.maps.words import WordNamer
from w2v_core.analysis.neighbours import Neighbours
from w2v_core.api.atlases import LargeMap, shown_words
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.words import MissingWordError, form_in, listing_of
from w2v_core.caching import remembered
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.training.stages import Stages
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.snapshots import Snapshots

_NEIGHBOURS = 7


class Replay(Result):
    end: LargeMap  # of the most frequent words, of which the run kept snapshots
    frames: Points  # (epochs, words, 2)
    epochs: list[float]
    later_stages: dict[int, str]  # by frame, for those after the first run
    losses: list[tuple[float, float]]  # by epoch


class Followed(Result):
    word: str
    lists: list[Neighbours]  # at each of a replay's epochs


def replay(model: Ref, *, hide_names: bool = False, workspace: Workspace | None = None) -> Replay:
    entry = entry_of(model, workspace)
    vectors, epochs, (atlas, frames) = entry.load(), _snapshots(entry).epochs, _laid_out(entry)
    count = len(atlas.points)
    assert vectors.counts is not None
    return Replay(
        end=LargeMap(
            labels=vectors.words[:count],
            points=atlas.points,
            share=1,
            total=len(vectors),
            shown=shown_words(vectors, listing_of(None, hide_names).listed(vectors, count)),
            regions=atlas.regions,
            counts=np.array(vectors.counts[:count]),  # a copy, which keeps no file open
        ),
        frames=frames,
        epochs=epochs,
        later_stages={
            at: "Blended" if stage.settings else "With spelling"
            for stage in Stages(entry.run.settings).all[1:]
            for at, epoch in enumerate(epochs)
            if epoch > stage.start
        },
        losses=[(report.epoch, report.loss) for report in entry.curve if report.loss is not None and not report.stage],
    )


def follow(
    model: Ref,
    word: str = "",
    *,
    min_count: int | None = None,
    hide_names: bool = False,
    workspace: Workspace | None = None,
) -> Followed:
    """A word's neighbours as they changed during the run, among the words of the replay; by default, an example's."""
    entry = entry_of(model, workspace)
    vectors, snapshots = entry.load(), _snapshots(entry).vectors
    kept = snapshots.shape[1]
    word = form_in(entry, word) if word else example_words(vectors.words[:kept], vectors.stop_words)[0]
    if (row := vectors.rows[word]) >= kept:
        raise MissingWordError(f'The replay has only the {kept:,} most frequent words, and "{word}" is rarer.')
    listing = listing_of(min_count, hide_names)
    return Followed(word=word, lists=neighbours_over_time(snapshots, vectors, row, _NEIGHBOURS, listing))


def _snapshots(entry: Entry) -> Snapshots:
    model = entry.load()
    snapshots = Snapshots.read(entry.folder, len(model), model.dim)
    if entry.is_run:
        snapshots = snapshots.until(Stages(entry.run.settings).epoch_at(entry.outcome.share) + 1e-9)
    if len(snapshots.epochs) < 2:
        raise UserError(f'"{entry.name}" has no replay: only a model that was trained here keeps snapshots of its run.')
    return snapshots


@remembered(16, lambda entry: entry.version)
def _laid_out(entry: Entry) -> tuple[Atlas, NDArray[np.float64]]:
    snapshots = _snapshots(entry).vectors
    check_enough(len(last := table_of(snapshots[-1])))
    atlas = atlas_of(last, graph_of(last), first_picture(last), WordNamer(entry.load(), last))
    return atlas, drifting_frames(snapshots, atlas.points)
