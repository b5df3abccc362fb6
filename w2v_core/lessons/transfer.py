"""Transfer learning, measured: predicting a metadata column from the text, as labelled documents grow in number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from w2v_core.analysis.labels import USUAL_LABELS, Bags, classes_of, equal_classes
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.numbers import numbers_in
from w2v_core.corpus.parts import cells_of
from w2v_core.corpus.table import Table
from w2v_core.vectors.model import Model

FOLDS = 5
TF_IDF = "TF-IDF"


@dataclass(frozen=True)
class Curves:
    classes: list[str]
    labelled: list[int]  # documents, over all the classes
    accuracy: list[tuple[str, NDArray[np.float64]]]  # for each kind of feature: (sizes, folds)


def label_columns(table: Table, corpus: Corpus) -> list[str]:
    columns = (name for name in table.columns[:50] if name != corpus.column)
    cells = ((name, cells_of(table, corpus, name)) for name in columns)
    fit = [
        name
        for name, some in cells
        if len(classes_of(some)) >= 2 and (len(set(some)) <= 10 or numbers_in(some) is None)
    ]
    return sorted(fit, key=lambda name: name.lower() not in USUAL_LABELS)


def learning_curves(
    table: Table, corpus: Corpus, column: str, models: Sequence[Model], on_progress: Callable[[float], object]
) -> Curves:
    """Classes are of equal size. Scaling and TF-IDF's weights are fitted on the labelled documents alone."""
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    cells, random = cells_of(table, corpus, column), np.random.default_rng(0)
    classes = equal_classes(cells, column, random)
    documents = np.concatenate(list(classes.values()))
    labels = np.repeat(np.arange(len(classes)), each := len(documents) // len(classes))
    bags = Bags(corpus, documents)
    features = [(m.name, _mean_vectors(m, bags), StandardScaler(), 0.1) for m in models]
    features.append((TF_IDF, bags.counts, TfidfTransformer(sublinear_tf=True), 10))

    most = each - -(-each // FOLDS)
    sizes = np.unique(np.geomspace(2, most, 6).round().astype(int))
    accuracy = np.zeros((len(features), len(sizes), FOLDS))
    with threadpool_limits(1):
        for fold, (train, test) in enumerate(
            StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(labels, labels)
        ):
            train = random.permutation(train)
            for at, size in enumerate(sizes):
                some = np.concatenate([train[labels[train] == label][:size] for label in range(len(classes))])
                for kind, (_, x, scaling, strength) in enumerate(features):
                    classifier = make_pipeline(scaling, LogisticRegression(C=strength, max_iter=300, tol=1e-3))
                    accuracy[kind, at, fold] = classifier.fit(x[some], labels[some]).score(x[test], labels[test])
                on_progress((fold + (at + 1) / len(sizes)) / FOLDS)
    named = [(name, scores) for (name, *_), scores in zip(features, accuracy, strict=True)]
    return Curves(list(classes), (sizes * len(classes)).tolist(), named)


def _mean_vectors(model: Model, bags: Bags) -> NDArray[np.float64]:
    shares, rows = bags.averaging(model)
    return np.asarray(shares @ model.unit_vectors(rows), np.float64)
