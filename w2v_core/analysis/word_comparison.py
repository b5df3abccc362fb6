"""One word in two models. Cosines from different models aren't comparable, so this compares ranks."""

from dataclasses import dataclass

import numpy as np

from w2v_core.analysis.listing import Listing
from w2v_core.analysis.matching import SharedWords, counterpart
from w2v_core.analysis.model_comparison import Repeats
from w2v_core.analysis.neighbours import Cosines, Neighbour, Query, best_rows, cosines_to, highest, neighbour, rank_of
from w2v_core.training.blending import unit
from w2v_core.vectors.model import Model


class Ranked(Neighbour):
    other_rank: int | None  # among the word's neighbours in the other model; None if that lacks or hides it
    recurs: int | None  # in how many of the repeats under other seeds it is on the list too


@dataclass(frozen=True)
class WordComparison:
    lists: tuple[list[Ranked], list[Ranked]]
    floors: list[int]
    place: int | None  # of this word among the shared ones

    @property
    def links(self) -> list[tuple[int, int]]:
        """The two ranks of each neighbour that is on both lists."""
        first, second = self.lists
        ranks = ((rank, one.other_rank) for rank, one in enumerate(first, start=1))
        return [(a, b) for a, b in ranks if b and b <= len(second) and second[b - 1].other_rank == a]

    @property
    def length(self) -> int:
        return min(map(len, self.lists))

    @property
    def overlap(self) -> float:
        return len(self.links) / max(self.length, 1)


def compare_word(
    shared: SharedWords,
    queries: tuple[Query, Query],
    k: int,
    listing: Listing,
    *,
    whole: bool = False,
    repeats: Repeats = ((), ()),
) -> WordComparison:
    """Neighbours come from the shared words, or with `whole` from each model's own vocabulary."""

    def cosines_in(model: Model, side: int) -> Cosines:
        asked = queries[side]
        vector = asked.vector if asked.guess else model[asked.text]  # a repeat has its own
        if whole:
            return listing.hide(model, cosines_to(model, vector, asked.rows), floors[side])
        rows, cosines = shared.rows[side], np.full(len(model.words), -np.inf, np.float32)
        query, reach = unit(vector), rows.max(initial=0) + 1
        # Picking rows out copies them, which pays only if they are a small share.
        products = (model.vectors[:reach] @ query)[rows] if reach < 10 * len(rows) else model.vectors[rows] @ query
        cosines[rows] = products / model.norms[rows]
        cosines[[same for row in asked.rows for same in model.rows.any_case(model.words[row])]] = -np.inf
        return listing.hide(model, cosines, floors[side])

    def other_rank(side: int, row: int) -> int | None:
        if (place := shared.place(side, row)) is not None:
            return rank_of(cosines[1 - side], shared.rows[1 - side, place])
        match = counterpart(shared.models[side], row, shared.models[1 - side])
        return None if match is None else rank_of(cosines[1 - side], match)

    floors = [listing.floor(model, query.rows, k) for model, query in zip(shared.models, queries, strict=True)]
    cosines = [cosines_in(model, side) for side, model in enumerate(shared.models)]
    lists = []
    for side, model in enumerate(shared.models):
        best = best_rows(model, cosines[side], k)
        again = [set(highest(cosines_in(repeat, side), k)) for repeat in repeats[side]]
        lists.append(
            [
                Ranked(
                    **neighbour(model, row, cosines[side][row], queries[side].guess),
                    other_rank=other_rank(side, row),
                    recurs=sum(row in other for other in again) if again else None,
                )
                for row in best
            ]
        )
    places = {None if query.guess else shared.place(side, query.rows[0]) for side, query in enumerate(queries)}
    return WordComparison((lists[0], lists[1]), floors, places.pop() if len(places) == 1 else None)
