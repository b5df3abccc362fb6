"""How long a run will take, before it starts."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.formatting import duration
from w2v_core.training.plan import Plan
from w2v_core.training.settings import Architecture, Device, EngineKind, Gradients, Settings
from w2v_core.training.stages import Stages, contexts_per_token, numbers_per_item

# Seconds for each unit of `work`, measured on two cores (docs/performance.md).
_SECONDS = {EngineKind.FUSED: 2.8e-10, EngineKind.TORCH: 3.5e-9, EngineKind.TEXTBOOK: 1.2e-8}
_TEXTBOOK_STEP = 100_000  # autograd's and Adam's fixed cost
_DENSE_ROW = 0.4  # of a gathered row's cost
_TELLING_SECONDS = 2
_RUNS_REMEMBERED = 3


@dataclass(frozen=True)
class Estimate:
    seconds: float
    measured_here: bool
    on_gpu: bool

    def __str__(self) -> str:
        step = 1800 if self.seconds > 5400 else 60 if self.seconds > 180 else 5 if self.seconds > 20 else 1
        rounded = duration(max(1, round(self.seconds / step) * step))
        if self.measured_here:
            return f"About {rounded} of training, going by earlier runs."
        if self.on_gpu:
            return f"About {rounded} of training on two CPU cores. The GPU's first run will tell its own pace."
        return f"About {rounded} of training on two cores."


def work(plan: Plan) -> float:
    """In proportion to the numbers that the whole run reads and writes."""
    return sum(_work(plan.vocabulary, run) for run in Stages(plan.settings).runs)


def _work(vocabulary: Vocabulary, settings: Settings) -> float:
    items = float(vocabulary.counts @ vocabulary.keep_chances) * settings.epochs
    per_item = numbers_per_item(settings)
    if settings.engine is EngineKind.TEXTBOOK:
        if settings.architecture is Architecture.SKIPGRAM:
            items *= contexts_per_token(settings)
        dense = 2 * len(vocabulary) * settings.dim * _DENSE_ROW if settings.gradients is Gradients.DENSE else 0
        per_item += (_TEXTBOOK_STEP + dense) / settings.batch_size
    return items * per_item


def estimate(ours: Settings, to_do: float, earlier: Iterable[tuple[Settings, float, float]]) -> Estimate:
    """For so much `work`. `earlier` holds the settings, the work done and the seconds of past runs, newest first."""
    paces = [
        seconds / done
        for theirs, done, seconds in earlier
        if (theirs.engine, theirs.device) == (ours.engine, ours.device) and seconds >= _TELLING_SECONDS and done
    ]
    pace = median(paces[:_RUNS_REMEMBERED]) if paces else _SECONDS[ours.engine]
    return Estimate(to_do * pace, bool(paces), ours.device is not Device.CPU)
