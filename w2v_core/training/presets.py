"""Named sets of settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Preset:
    help: str
    values: Mapping[str, Any] = field(default_factory=dict)
    # Factors on automatic defaults, which so go on following the corpus, the architecture and the engine.
    factors: Mapping[str, float] = field(default_factory=dict)


DEFAULT_PRESET = "balanced"
PRESETS = {
    "quick": Preset(
        "Rougher vectors in under a third of the time.", {"dim": 64, "window": 3}, {"epochs": 0.4, "lr": 1.5}
    ),
    "balanced": Preset("Word2vec's usual settings."),
    "best": Preset(
        "Trains skip-gram and CBOW, blends the two, and adds what spelling tells, in about nine times the time.",
        {"dim": 192, "window": 10, "window_decay": 3, "negatives": 20, "shared_negatives": 64, "noise_exponent": 0.85}
        | {"blend": True, "spelling": 2},
        {"epochs": 1.8, "lr": 0.5, "sample": 2},
    ),
    "tutorial": Preset(
        "The recipe from the well-known PyTorch tutorials. On a CPU it takes hours on the film plots.",
        {
            "engine": "textbook",
            "min_documents": 1,
            "min_count": 6,
            "sample": 1e-5,
            "sample_rule": "paper",
            "window_decay": 0,
            "shared_negatives": 16,
            "epochs": 5,
            "lr": 0.003,
            "schedule": "constant",
            "batch_size": 512,
            "init": "uniform",
            "gradients": "dense",
        },
    ),
}
