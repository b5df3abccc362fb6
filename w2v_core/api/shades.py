"""What the points of a large map can be coloured by."""

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis import model_comparison
from w2v_core.analysis.maps.columns import keenest_groups, mean_numbers
from w2v_core.analysis.maps.words import mapped_count
from w2v_core.analysis.weights import corpus_ids
from w2v_core.api.pairs import Pair
from w2v_core.api.refs import Ref, entry_of
from w2v_core.caching import remembered
from w2v_core.corpus.grouping import Grouping, Labels
from w2v_core.results import Result
from w2v_core.workspace import atlases
from w2v_core.workspace.columns import column_of
from w2v_core.workspace.evidence import Evidence, evidence_of
from w2v_core.workspace.home import Workspace

_MOST_VALUES = 8  # as many colours as can be told apart
_COMPARED = 12_000  # the most frequent words; a rarer one's neighbours are mostly luck


class Numbers(Result):
    of_point: NDArray[np.float64]  # NaN where there is none


class Values(Result):
    names: list[str]  # the commonest
    of_point: Labels  # -1 where it is none of those


def words_by_column(model: Ref, column: str, *, workspace: Workspace | None = None) -> Numbers | Values:
    """For each word on the map, the mean of its documents' numbers, or the value whose documents use it most."""
    return _words_by_column(evidence_of(entry_of(model, workspace)), column)


def documents_by_column(model: Ref, column: str, *, workspace: Workspace | None = None) -> Numbers | Values:
    evidence = evidence_of(entry := entry_of(model, workspace))
    found = column_of(evidence.table, evidence.corpus, evidence.table.column(column))
    documents = atlases.of_documents(entry).ids
    if not isinstance(found, Grouping):
        return Numbers(of_point=found[documents])
    labels = found.labels[documents]
    return Values(names=found.names[:_MOST_VALUES], of_point=np.where(labels < _MOST_VALUES, labels, -1))


def words_by_likeness(model: Ref, other: Ref, *, workspace: Workspace | None = None) -> Numbers:
    """For each word on the map, its `percentile` as `compare` gives it: 0 if the two models use it least alike."""
    return _words_by_likeness(Pair.of(model, other, workspace))


@remembered(16, lambda evidence, column: (evidence, column))
def _words_by_column(evidence: Evidence, column: str) -> Numbers | Values:
    model, corpus = evidence.model, evidence.corpus
    found, ids = column_of(evidence.table, corpus, evidence.table.column(column)), corpus_ids(model, corpus)
    ids = ids[: mapped_count(model)]
    if isinstance(found, Grouping):
        return Values(names=found.names[:_MOST_VALUES], of_point=keenest_groups(corpus, found, _MOST_VALUES)[ids])
    return Numbers(of_point=mean_numbers(corpus, found)[ids])


@remembered(8, lambda pair: pair.key)
def _words_by_likeness(pair: Pair) -> Numbers:
    shared = pair.shared
    found = model_comparison.compare_models(shared, model_comparison.frequent_places(shared, _COMPARED, names=True))
    percentiles = np.full(len(shared.models[0]), np.nan)
    percentiles[shared.rows[0, found.places]] = found.percentiles
    return Numbers(of_point=percentiles[: mapped_count(shared.models[0])])
