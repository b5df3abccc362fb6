"""What a sweep's runs are scored on."""

from collections.abc import Sequence

import numpy as np

from w2v_core.analysis.scoring.exam import Exam, lacking, own_test
from w2v_core.analysis.scoring.measures import TESTS, Measure
from w2v_core.analysis.scoring.prediction import Prediction
from w2v_core.analysis.scoring.standard import ANALOGY_QUESTIONS, quick_tests
from w2v_core.analysis.scoring.word_tests import NearPairs
from w2v_core.corpus.parts import cells_of
from w2v_core.corpus.readers.word_lists import Item
from w2v_core.corpus.table import Table
from w2v_core.formatting import some_of
from w2v_core.training.plan import Plan
from w2v_core.vectors.model import Model


class SweepExam(Exam):
    """For these plans, and any other with the vocabulary of one of them. A search needs items for two `halves`."""

    def __init__(
        self,
        table: Table,
        plans: Sequence[Plan],
        measure: Measure | None,
        column: str,
        items: Sequence[Item],
        halves: bool,
    ) -> None:
        distinct = {_vocabulary_key(plan): plan for plan in plans}
        self._keys, self._column, self._items = list(distinct), column, items
        self._blanks = models = [
            Model.trained("", plan.vocabulary, np.zeros((len(plan.vocabulary), 1), np.float32))
            for plan in distinct.values()
        ]
        tests = quick_tests(models, ANALOGY_QUESTIONS * (2 if halves else 1))
        if measure is Measure.COLUMN:
            corpora = [plan.corpus for plan in distinct.values()]
            tests[measure] = Prediction(cells_of(table, corpora[0], column), column, models, corpora)
        elif measure in (Measure.OWN_PAIRS, Measure.OWN_ANALOGIES):
            tests[measure] = own_test(items, models)
        super().__init__({str(name): test for name, test in tests.items()})

    def about(self, measure: Measure) -> str:
        """What the score is and what it is asked of, in sentences."""
        tests = [
            test for name, test in self.tests.items() if name == measure or (measure is Measure.MEAN and name in TESTS)
        ]
        of = f" of {len(self._items):,}" * bool(self._items)
        asked = f", on {sum(len(test.marking) for test in tests):,}{of} items" * bool(tests)
        said = [f"The score is {self._meaning(measure)}{asked}.", lacking(self._items, self._blanks)]
        if tests and len(self._blanks) > 1 and measure is not Measure.COLUMN:
            said.append("Those are the items that every vocabulary has, so knowing more words earns nothing.")
        return " ".join(filter(None, said))

    def _meaning(self, measure: Measure) -> str:
        if isinstance(test := self.tests.get(measure), NearPairs):
            return "the mean reciprocal rank: 1 if a pair's second word is its first's nearest, 0.5 if second nearest"
        if not isinstance(test, Prediction):
            return measure.about
        if not test.classes:
            return f'how well documents\' mean vectors rank them by "{self._column}"'
        return (
            f'the share of documents whose mean vector tells their "{self._column}", among '
            f"{some_of(test.classes)}, where guessing gets {1 / len(test.classes):.2f}"
        )

    def side_of(self, plan: Plan) -> tuple[int, Model]:
        """With a model of its vocabulary that has no vectors yet."""
        side = self._keys.index(_vocabulary_key(plan))
        return side, self._blanks[side]


def _vocabulary_key(plan: Plan) -> tuple[str, bytes]:
    return plan.corpus.key, plan.vocabulary.ids.tobytes()
