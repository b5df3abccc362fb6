"""From one vector for a word, to one for each sense, to one for each use: the step towards contextual embeddings."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.concordance import words_in
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.maps.projection import principal_axes
from w2v_core.analysis.neighbours import Query, nearest
from w2v_core.analysis.passages import Passage, passages_at
from w2v_core.analysis.senses import Cluster
from w2v_core.errors import UserError
from w2v_core.training.blending import Table, unit
from w2v_core.workspace.evidence import Evidence

NEIGHBOURS = 8
_DRAWN = 400  # uses
_OWN_SHARE = 0.4  # of the word's own vector. Surroundings alone suggest vague words.


@dataclass(frozen=True, eq=False)
class InContext:
    evidence: Evidence
    word: str
    senses: list[Cluster]

    @property
    def shares(self) -> list[float]:
        return [len(one.places) / sum(len(sense.places) for sense in self.senses) for one in self.senses]

    @cached_property
    def examples(self) -> list[Passage]:
        """The most typical use of each sense."""
        table, corpus = self.evidence.table, self.evidence.corpus
        return [passage for one in self.senses for passage in passages_at(table, corpus, one.typical[:1])]

    @cached_property
    def usual_neighbours(self) -> list[str]:
        return self._nearest(self.evidence.model[self.word])

    @cached_property
    def sense_neighbours(self) -> list[list[str]]:
        return [self._nearest(self._vector(uses)) for uses in self._uses]

    @cached_property
    def picture(self) -> list[NDArray[np.float64]]:
        """Some uses of each sense."""
        return [self._flat(one[:: -(-sum(map(len, self._uses)) // _DRAWN)]) for one in self._points]

    def of_sentence(self, sentence: str) -> tuple[int, list[float]]:
        """The sense that it is nearest to, and its place in the picture."""
        corpus = self.evidence.corpus
        if self.word not in (words := words_in(corpus, sentence)):
            raise UserError(f'Write a sentence that has the word "{self.word}".')
        ids = [corpus.word_ids.get(word, -1) for word in words]
        if not (
            own := self.evidence.features.of_sentence(ids, words.index(self.word), self.evidence.maps.common)
        ).any():
            raise UserError(f'The model knows none of the words around "{self.word}". Write some more.')
        point = unit((own - self.evidence.maps.mean) @ self.evidence.maps.to_senses)
        return int((unit(self._centres) @ point[0]).argmax()), self._flat(point)[0].round(3).tolist()

    def _flat(self, points: Table) -> NDArray[np.float64]:
        """In the plane in which the senses' centres lie furthest apart."""
        uses = np.vstack(self._points)
        weights = [*[0.0] * len(points), *[0.01 / len(uses)] * len(uses), *[1.0] * len(self._centres)]
        return principal_axes(np.vstack([points, uses, self._centres]), 2, weights)[: len(points)]

    @cached_property
    def _centres(self) -> Table:
        return np.stack([one.mean(0) for one in self._points])

    @cached_property
    def _uses(self) -> list[Table]:
        return [
            self.evidence.features.of(one.places, self.evidence.maps.common) - self.evidence.maps.mean
            for one in self.senses
        ]

    @cached_property
    def _points(self) -> list[Table]:
        return [unit(uses @ self.evidence.maps.to_senses) for uses in self._uses]

    def _vector(self, uses: Table) -> Table:
        own = unit(self.evidence.model.units_of([self.word])[0] - self.evidence.maps.common)
        return np.asarray(unit(unit(uses @ self.evidence.maps.to_word).mean(0)) + _OWN_SHARE * own)

    def _nearest(self, vector: Table) -> list[str]:
        model = self.evidence.model
        found = nearest(
            model, Query(self.word, vector, [model.rows[self.word]]), 3 * NEIGHBOURS, Listing(hide_names=True)
        )
        return [one.word for one in found if one.word.lower() not in model.stop_words][:NEIGHBOURS]
