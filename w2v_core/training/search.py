"""Choosing the next settings to try, with Optuna's tree-structured Parzen estimator."""

from collections.abc import Collection, Sequence
from typing import Any

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution

from w2v_core.training.presets import PRESETS
from w2v_core.training.settings import DECLARED, Architecture, Settings

# As factors on the default's, which suit the size of the text and the engine.
_AROUND = {
    "dim": (0.5, 2),
    "window": (0.4, 3),
    "negatives": (0.5, 4),
    "epochs": (0.5, 3),
    "lr": (0.3, 2),
    "sample": (0.2, 5),
}
_WITHIN = {"window_decay": (0, 4, 0.5), "noise_exponent": (0.5, 1, 0.05), "spelling": (0, 2, 2)}  # with a step
_AT_RANDOM = 5  # trials, before it goes by the scores
_DIM_STEP = 16

optuna.logging.set_verbosity(optuna.logging.WARNING)


class Search:
    def __init__(self, default: Settings, fixed: Collection[str]) -> None:
        self._default = default
        space: dict[str, BaseDistribution] = {
            "architecture": CategoricalDistribution([one.value for one in Architecture])
        }
        for name, factors in _AROUND.items():
            kind, spec = DECLARED[name].kind, DECLARED[name].spec
            if value := getattr(default, name):
                low, high = (kind(min(spec.high, max(spec.low, value * factor))) for factor in factors)
                space[name] = (IntDistribution if kind is int else FloatDistribution)(low, high, log=True)
        space |= {name: FloatDistribution(low, high, step=step) for name, (low, high, step) in _WITHIN.items()}
        self.space = {name: one for name, one in space.items() if name not in fixed}

    def suggest(self, tried: Sequence[tuple[Settings, float]], seed: int) -> dict[str, Any]:
        """The second trial borrows from Best what costs little. It depends on nothing else, so a search can resume."""
        if len(tried) == 1 and seed == 0:
            borrowed = ("window", "window_decay", "noise_exponent", "spelling")
            return {name: PRESETS["best"].values[name] for name in borrowed if name in self.space}
        sampler = optuna.samplers.TPESampler(
            n_startup_trials=_AT_RANDOM, seed=hash((self._default.seed, len(tried), seed)) % 2**32
        )
        study = optuna.create_study(sampler=sampler, direction="maximize")
        for settings, score in tried:
            values = {name: _inside(one, getattr(settings, name)) for name, one in self.space.items()}
            study.add_trial(optuna.trial.create_trial(params=values, distributions=self.space, value=score))
        return {name: _rounded(name, value) for name, value in study.ask(self.space).params.items()}


def _inside(distribution: BaseDistribution, value: Any) -> Any:
    if not isinstance(distribution, FloatDistribution | IntDistribution):
        return str(value)
    value = round(value / distribution.step) * distribution.step if distribution.step else value
    return min(distribution.high, max(distribution.low, value))


def _rounded(name: str, value: Any) -> Any:
    if name == "dim" and value > 2 * _DIM_STEP:
        return round(value / _DIM_STEP) * _DIM_STEP
    return float(f"{value:.2g}") if isinstance(value, float) else value
