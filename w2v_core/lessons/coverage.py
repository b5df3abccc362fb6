"""How much of a corpus a model has a vector for."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.vectors.model import Model


@dataclass(frozen=True)
class Coverage:
    words: float  # the share of the corpus's distinct words
    tokens: float  # and of its running text
    missing: list[tuple[str, int]]  # the commonest that it lacks, with their counts


def coverage(model: Model, corpus: Corpus, listed: int = 8) -> Coverage:
    known = np.array([bool(model.rows.any_case(word)) for word in corpus.words])
    plain = (at for at in np.flatnonzero(~known) if not corpus.words[at][:1].isdigit())  # 11m is no example
    missing = [(corpus.words[at], int(corpus.counts[at])) for at in islice(plain, listed)]
    return Coverage(float(known.mean()), float(corpus.counts[known].sum() / corpus.tokens), missing)
