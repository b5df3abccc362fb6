"""Transfer learning, measured: predicting a metadata column from the text, as labelled documents grow in number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.numbers import numbers_in
from w2v_core.corpus.parts import cells_of, plain_value, value_counts
from w2v_core.corpus.readers.layout import MISSING
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.vectors.model import Model

FOLDS = 5
TF_IDF = "TF-IDF"
_MOST_CLASSES = 5
_EACH_CLASS = (20, 250)  # documents
_PREFERRED = ("genre", "party", "label", "category", "class")


@dataclass(frozen=True)
class Curves:
    classes: list[str]
    labelled: list[int]  # documents, over all the classes
    accuracy: list[tuple[str, NDArray[np.float64]]]  # for each kind of feature: (sizes, folds)


def classes_of(cells: list[str]) -> dict[str, int]:
    """The commonest values, leaving out any that would make the equal classes much smaller."""
    counts = {value: count for value, count in value_counts(cells).items() if value not in MISSING}
    fewest = max(_EACH_CLASS[0], min(_EACH_CLASS[1], [*counts.values(), 0, 0][1] // 2))
    return dict([pair for pair in counts.items() if pair[1] >= fewest][:_MOST_CLASSES])


def label_columns(table: Table, corpus: Corpus) -> list[str]:
    columns = (name for name in table.columns[:50] if name != corpus.column)
    cells = ((name, cells_of(table, corpus, name)) for name in columns)
    fit = [
        name
        for name, some in cells
        if len(classes_of(some)) >= 2 and (len(set(some)) <= 10 or numbers_in(some) is None)
    ]
    return sorted(fit, key=lambda name: name.lower() not in _PREFERRED)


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
    if len(classes := classes_of(cells)) < 2:
        raise UserError(f'"{column}" needs two values with {_EACH_CLASS[0]} documents each. Choose another column.')
    values, each = np.array(list(map(plain_value, cells)), object), min(_EACH_CLASS[1], *classes.values())
    documents = np.concatenate([random.choice(np.flatnonzero(values == name), each, replace=False) for name in classes])
    labels = np.repeat(np.arange(len(classes)), each)
    counts, word_ids = _word_counts(corpus, documents)
    features = [(m.name, _mean_vectors(m, corpus, counts, word_ids), StandardScaler(), 0.1) for m in models]
    features.append((TF_IDF, counts, TfidfTransformer(sublinear_tf=True), 10))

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


def _word_counts(corpus: Corpus, documents: NDArray[np.intp]) -> tuple[Any, NDArray[np.int32]]:
    """A sparse (documents, words) matrix, and its columns' word ids."""
    from scipy.sparse import csr_array

    texts = [corpus.document(document) for document in documents]
    word_ids, columns = np.unique(np.concatenate(texts), return_inverse=True)
    rows = np.repeat(np.arange(len(texts)), list(map(len, texts)))
    return csr_array((np.ones(len(rows)), (rows, columns)), (len(texts), len(word_ids))), word_ids


def _mean_vectors(model: Model, corpus: Corpus, counts: Any, word_ids: NDArray[np.int32]) -> NDArray[np.float64]:
    forms = [
        None
        if corpus.words[at].lower() in corpus.stop_words
        else model.closest_form(corpus.words[at], corpus.spellings[at])
        for at in word_ids.tolist()
    ]
    known = counts[:, [column for column, row in enumerate(forms) if row is not None]]
    sums = known @ model.unit_vectors([row for row in forms if row is not None])
    return np.asarray(sums / known.sum(1).clip(1)[:, None], np.float64)
