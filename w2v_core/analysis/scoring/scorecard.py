"""Several models on the whole of the standard tests."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from w2v_core.analysis.scoring.marking import Gap, Marking, Score, behind_the_best
from w2v_core.analysis.scoring.measures import TESTS
from w2v_core.analysis.scoring.standard import SEARCHED_WORDS, items_of, not_scored
from w2v_core.analysis.scoring.word_tests import Analogies, RatedPairs, Rows, common_candidates, first_rows, known
from w2v_core.corpus.readers.word_lists import Item
from w2v_core.results import Result
from w2v_core.vectors.model import Model

_FEWEST_PAIRS = 3


class Evaluation(Result, keys={"item_count": "items"}):
    model: str
    test: str  # a category of the analogies is "analogies/family"
    score: float | None  # None if too few items are known
    item_count: int  # that every model knows; the score is on these
    coverage: float  # the share of the test's items that this model knows
    total: int
    # A whole test with enough items has these.
    margin: float | None  # half the width of the score's 95% interval
    behind: float | None  # the best of the models, by so much
    noise: float | None  # such a gap is within noise up to this

    @property
    def label(self) -> str:
        return TESTS.get(self.test) or re.sub(r".*/(gram\d-)?", "", self.test).replace("-", " ")


def scorecard(models: Sequence[Model], only: Sequence[str] = tuple(TESTS)) -> list[Evaluation]:
    """Every model sits the same test: the items that all know, with answers chosen among the words that all know."""
    sitting = [model for model in models if not not_scored(model)]
    sides = [first_rows(model, SEARCHED_WORDS) for model in sitting]
    results: list[list[Evaluation]] = [[] for _ in models]
    for test in only:
        for name, items, asked, scores in _sat(test, sitting, sides):
            gaps = behind_the_best(scores, len(only)) if scores and name in TESTS else []
            for model, rows in zip(models, results, strict=True):
                side = slice(at := sitting.index(model), at + 1) if model in sitting else slice(0)
                coverage = len(known(items, sides[side] or [{}])) / len(items)
                score, gap = next(iter(scores[side]), None), next(iter(gaps[side]), None)
                rows.append(_evaluation(model, name, score, gap, asked * (model in sitting), coverage, len(items)))
    return [one for rows in results for one in rows]


def gap_sentences(results: Sequence[Evaluation]) -> list[str]:
    """For each test, whether the best model's lead is more than noise."""
    sentences = []
    for test, label in TESTS.items():
        rows = [one for one in results if one.test == test and one.behind is not None]
        if len(rows) < 2:
            continue
        best, *others = sorted(rows, key=lambda one: one.behind or 0)
        if best.noise is None:
            sentences.append(f"{label}: too few items to tell a gap from noise.")
            continue
        leads = [
            f'"{one.model}" by {one.behind:.3f}, which is '
            f"{'more than' if Gap(one.behind or 0, one.noise).beyond_noise else 'within'} noise (±{one.noise:.3f})"
            for one in others
        ]
        sentences.append(f'{label}: "{best.model}" leads {"; and ".join(leads)}.')
    return sentences


def whole_wordsim(model: Model) -> float:
    """WordSim-353 on all its pairs, so that a small vocabulary counts against a model. Unknown pairs get its median."""
    rows, pairs = {} if not_scored(model) else first_rows(model, SEARCHED_WORDS), items_of("wordsim353")
    if len((test := RatedPairs(pairs, [rows])).marking) < _FEWEST_PAIRS:
        return 0.0
    cosines = np.full(len(pairs), np.median(found := test.answers(0, model)))
    cosines[[all(word in rows for word in pair.words) for pair in pairs]] = found
    return Marking(np.arange(len(pairs))[None], np.array([pair.rating for pair in pairs])).score(cosines).value


def _sat(test: str, models: list[Model], sides: Sequence[Rows]) -> Iterator[tuple[str, list[Item], int, list[Score]]]:
    """For the test and any categories: the name, all the items, how many were asked, and each model's score if any."""
    items = items_of(test)
    if test != "analogies":
        pairs = RatedPairs(items, sides)
        sitting = enumerate(models if len(pairs.marking) >= _FEWEST_PAIRS else [])
        yield test, items, len(pairs.marking), [pairs.marking.score(pairs.answers(*one)) for one in sitting]
        return
    analogies = Analogies(items, sides, common_candidates(models, SEARCHED_WORDS), None)
    answers = [analogies.answers(*one) for one in enumerate(models if analogies.items else [])]
    yield test, items, len(analogies.items), list(map(analogies.marking.score, answers))
    sections = np.array([one.section for one in analogies.items], object)
    for section in dict.fromkeys(one.section for one in items):
        count = int((part := sections == section).sum())
        scores = [Score(float(one[part].sum()) / count, count, []) for one in answers if count]
        yield f"{test}/{section}", [one for one in items if one.section == section], count, scores


def _evaluation(
    model: Model, test: str, score: Score | None, gap: Gap | None, asked: int, coverage: float, total: int
) -> Evaluation:
    return Evaluation(
        model=model.name,
        test=test,
        score=score.value if score else None,
        item_count=asked,
        coverage=coverage,
        total=total,
        margin=score.margin if score else None,
        behind=gap.size if gap else None,
        noise=gap.margin if gap else None,
    )
