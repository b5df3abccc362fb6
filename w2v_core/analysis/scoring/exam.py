"""The tests that several runs sit together: the quick standard ones, and any of the user's own."""

from collections.abc import Mapping, Sequence

from w2v_core.analysis.lookup import MAX_TYPED
from w2v_core.analysis.matching import form_of
from w2v_core.analysis.scoring.marking import Answers, Score, mean_of
from w2v_core.analysis.scoring.measures import TESTS, Measure
from w2v_core.analysis.scoring.word_tests import Analogies, NearPairs, RatedPairs, Test, common_candidates
from w2v_core.corpus.readers.word_lists import Item
from w2v_core.errors import UserError
from w2v_core.formatting import some_of
from w2v_core.vectors.model import Model

_CANDIDATES = 50_000
_MOST_QUESTIONS = 2000
_FEWEST_ITEMS = 5


class Exam:
    def __init__(self, tests: Mapping[str, Test]) -> None:
        self.tests = tests

    def answers(self, side: int, model: Model) -> dict[str, Answers]:
        return {name: test.answers(side, model) for name, test in self.tests.items()}

    def scores(self, answers: Mapping[str, Answers], half: bool | None = None) -> dict[str, Score]:
        """On all the items, or on the one half or the other."""
        markings = {name: test.marking for name, test in self.tests.items()}
        scores = {
            name: one.score(answers[name], None if half is None else one.half() == half)
            for name, one in markings.items()
        }
        standard = [scores[name] for name in TESTS if name in scores]
        return ({Measure.MEAN.value: mean_of(standard)} if standard else {}) | scores


def own_test(items: Sequence[Item], models: Sequence[Model]) -> Test:
    """Its words are looked up as typed ones are."""
    sides = _sides(items, models)
    test: Test
    if items and len(items[0].words) == 4:
        test = Analogies(items, sides, common_candidates(models, _CANDIDATES), _MOST_QUESTIONS)
    elif items and items[0].rating is None:
        test = NearPairs(items, sides, common_candidates(models, _CANDIDATES))
    else:
        test = RatedPairs(items, sides)
    if (count := len(test.marking)) < _FEWEST_ITEMS:
        said = f"A score needs {_FEWEST_ITEMS} items, and only {count} of {len(items):,} can be asked."
        raise UserError(f"{said} {lacking(items, models)}".strip())
    return test


def lacking(items: Sequence[Item], models: Sequence[Model]) -> str:
    """A sentence, if any word keeps an item from being asked."""
    sides = _sides(items, models)
    missing = sorted({word for item in items for word in item.words if not all(word in rows for rows in sides)})
    return f"The vocabulary lacks: {some_of(missing, 5)}." if missing else ""


def _sides(items: Sequence[Item], models: Sequence[Model]) -> list[dict[str, int]]:
    words = {word for item in items for word in item.words if len(word) <= MAX_TYPED}
    return [{word: model.rows[form] for word in words if (form := form_of(model, word))} for model in models]
