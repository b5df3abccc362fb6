"""Documents as examples of a column's values: which values to predict, and the words to predict them from."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.parts import plain_value, value_counts
from w2v_core.corpus.readers.layout import MISSING
from w2v_core.errors import UserError
from w2v_core.vectors.model import Model

USUAL_LABELS = ("genre", "party", "label", "category", "class")  # columns
_MOST_CLASSES = 5
_EACH_CLASS = (20, 250)  # documents


def classes_of(cells: list[str]) -> dict[str, int]:
    """The commonest values, leaving out any that would make the equal classes much smaller."""
    counts = {value: count for value, count in value_counts(cells).items() if value not in MISSING}
    fewest = max(_EACH_CLASS[0], min(_EACH_CLASS[1], [*counts.values(), 0, 0][1] // 2))
    return dict([pair for pair in counts.items() if pair[1] >= fewest][:_MOST_CLASSES])


def equal_classes(cells: list[str], column: str, random: np.random.Generator) -> dict[str, NDArray[np.intp]]:
    """The same number of documents for each class."""
    if len(classes := classes_of(cells)) < 2:
        raise UserError(f'"{column}" needs two values with {_EACH_CLASS[0]} documents each. Choose another column.')
    values, each = np.array(list(map(plain_value, cells)), object), min(_EACH_CLASS[1], *classes.values())
    return {name: random.choice(np.flatnonzero(values == name), each, replace=False) for name in classes}


class Bags:
    """Some documents' words, without their order."""

    def __init__(self, corpus: Corpus, documents: NDArray[np.intp]) -> None:
        from scipy.sparse import csr_array

        texts = [corpus.document(document) for document in documents]
        self._corpus = corpus
        self._ids, columns = np.unique(np.concatenate(texts), return_inverse=True)
        rows = np.repeat(np.arange(len(texts)), list(map(len, texts)))
        self.counts: Any = csr_array((np.ones(len(rows)), (rows, columns)), (len(texts), len(self._ids)))

    def averaging(self, model: Model) -> tuple[Any, list[int]]:
        """A sparse matrix and some of the model's rows. Their product is each document's mean word, less stop words."""
        corpus = self._corpus
        forms = [
            None
            if corpus.words[at].lower() in corpus.stop_words
            else model.closest_form(corpus.words[at], corpus.spellings[at])
            for at in self._ids.tolist()
        ]
        known = self.counts[:, [column for column, row in enumerate(forms) if row is not None]]
        return (known / known.sum(1).clip(1)[:, None]).tocsr(), [row for row in forms if row is not None]
