"""The scores that a run can get. Nothing here is slow to import."""

from enum import StrEnum


class Measure(StrEnum):
    MEAN = "mean"  # of the three that follow
    WORDSIM = "wordsim353"
    SIMLEX = "simlex999"
    ANALOGIES = "analogies"
    LOSS = "held_out_loss"
    OWN_PAIRS = "own_pairs"
    OWN_ANALOGIES = "own_analogies"
    COLUMN = "column"

    @property
    def label(self) -> str:
        return _WORDS[self][0]

    @property
    def about(self) -> str:
        return _WORDS[self][1]

    @property
    def sign(self) -> int:
        """1 where higher is better."""
        return -1 if self is Measure.LOSS else 1


_WORDS = {
    Measure.MEAN: ("Word tests", "the mean of WordSim-353, SimLex-999 and the analogies"),
    Measure.WORDSIM: ("WordSim-353", "how well the cosines rank related words as people do"),
    Measure.SIMLEX: ("SimLex-999", "how well the cosines rank words of like meaning as people do"),
    Measure.ANALOGIES: ("Analogies", "the share right of questions such as king - man + woman"),
    Measure.LOSS: ("Held-out loss", "the loss on text that is never trained on, where lower is better"),
    Measure.OWN_PAIRS: ("Your pairs", "how well the cosines follow your ratings"),
    Measure.OWN_ANALOGIES: ("Your analogies", "the share of your analogies answered right"),
    Measure.COLUMN: ("Your column", "how well a document's words predict it"),
}
TESTS = {one.value: one.label for one in (Measure.WORDSIM, Measure.SIMLEX, Measure.ANALOGIES)}
BUILT_IN = [Measure.MEAN.value, *TESTS, Measure.LOSS.value]
