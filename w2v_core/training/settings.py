"""What can be tuned, the presets, and the defaults that depend on the corpus."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from w2v_core.declared import Declared, Spec, declare
from w2v_core.errors import UserError


@dataclass(frozen=True)
class Settings(Declared):
    """One run's settings. `choose_settings` fills in those marked automatic; the defaults here suit the plots."""

    architecture: str = declare(
        "skipgram",
        Spec(
            "Architecture",
            "Skip-gram predicts the context from a word. CBOW predicts a word from its averaged context.",
            choices=("skipgram", "cbow"),
        ),
    )
    dim: int = declare(128, Spec("Dimensions", "How many numbers stand for each word.", 2, 1024))
    window: int = declare(5, Spec("Window", "How many words on each side count as context.", 1, 50))
    negatives: int = declare(5, Spec("Negatives", "How many random words each true pair is contrasted with.", 1, 64))
    min_count: int = declare(5, Spec("Minimum count", "Words that occur fewer times are left out.", 1, 1_000_000))
    sample: float = declare(
        1e-4,
        Spec(
            "Subsampling threshold",
            "Words that make up more than this share of the text are often skipped. 0 keeps them all.",
            0,
            1,
            automatic="0.0001, higher under 200,000 tokens",
        ),
    )
    epochs: int = declare(
        5,
        Spec("Epochs", "How many times the corpus is read.", 1, 10_000, automatic="5, up to 100 under 10M tokens"),
    )
    device: str = declare(
        "auto",
        Spec(
            "Device",
            "Where to train. auto takes CUDA, else MPS, else the CPU.",
            choices=("auto", "cpu", "cuda", "mps"),
            rare=True,
        ),
    )
    engine: str = declare(
        "auto",
        Spec(
            "Engine",
            "torch trains on tiles of text with matrix products. textbook is the slow, readable reference.",
            choices=("auto", "torch", "textbook"),
            rare=True,
        ),
    )
    lr: float = declare(
        0.05,
        Spec(
            "Learning rate",
            "The size of the first steps.",
            1e-6,
            100,
            automatic="0.05; 0.075 for CBOW; 0.003 for the textbook engine",
        ),
    )
    schedule: str = declare(
        "linear",
        Spec(
            "Rate schedule",
            "Whether the learning rate falls to zero over the run or stays as it is.",
            choices=("linear", "constant"),
            rare=True,
        ),
    )
    batch_size: int = declare(
        4096,
        Spec(
            "Batch size",
            "Tokens in one step; for the textbook engine, training examples.",
            1,
            1_048_576,
            rare=True,
            automatic="4,096 on a CPU, 32,768 on a GPU, 512 for the textbook engine; less for a small corpus",
        ),
    )
    shared_negatives: int = declare(
        16,
        Spec(
            "Shared negatives",
            "How many random words a tile of 16 tokens draws to stand in for all its negatives.",
            1,
            256,
            rare=True,
            automatic="twice the negatives, and at least 16 (32 for CBOW)",
        ),
    )
    init: str = declare(
        "word2vec",
        Spec(
            "Starting vectors",
            "word2vec starts with tiny inputs and zero outputs. uniform draws both from -1 to 1.",
            choices=("word2vec", "uniform"),
            rare=True,
        ),
    )
    gradients: str = declare(
        "sparse",
        Spec(
            "Adam's gradients",
            "Textbook engine only. dense updates every row at each step; sparse only the batch's rows.",
            choices=("sparse", "dense"),
            rare=True,
        ),
    )
    seed: int = declare(
        1, Spec("Seed", "The same seed and settings give the same vectors on a CPU.", 0, 2**32 - 1, rare=True)
    )


@dataclass(frozen=True)
class Preset:
    help: str
    values: Mapping[str, Any]


DEFAULT_PRESET = "balanced"
PRESETS = {
    "balanced": Preset("Word2vec's usual settings.", {}),
    "tutorial": Preset(
        "The recipe from the well-known PyTorch tutorials. On a CPU it takes hours on the film plots.",
        {
            "engine": "textbook",
            "sample": 1e-5,
            "epochs": 5,
            "lr": 0.003,
            "schedule": "constant",
            "batch_size": 512,
            "init": "uniform",
            "gradients": "dense",
        },
    ),
}


def preset_values(preset: str, chosen: Mapping[str, Any]) -> dict[str, Any]:
    """What the user chose, over what the preset sets. Checks the ranges, which needs no corpus."""
    if preset.lower() not in PRESETS:
        raise UserError(f'There is no preset "{preset}". Choose one of: {", ".join(PRESETS)}.')
    values = {**PRESETS[preset.lower()].values, **chosen}
    Settings(**values)
    return values


def choose_settings(values: Mapping[str, Any], tokens: int, devices: Sequence[str]) -> Settings:
    """Complete `values` for a corpus of `tokens` words. `devices` are those present, best first."""
    given = Settings(**values)
    device = devices[0] if given.device == "auto" else given.device
    if device not in devices:
        raise UserError(
            f"PyTorch finds no {device.upper()} device on this machine. Choose {' or '.join(devices)} as the device, "
            "or install a build of PyTorch that supports your GPU."
        )
    engine = "torch" if given.engine == "auto" else given.engine
    cbow = given.architecture == "cbow"
    automatic = {
        # At 1e-4 a small corpus would lose nearly every word; this spares those seen under about 50 times.
        "sample": min(1, max(1e-4, float(f"{20 / tokens:.1g}"))),
        "epochs": min(100, max(5, round(5 * math.sqrt(10_000_000 / tokens)))),
        "lr": 0.003 if engine == "textbook" else 0.075 if cbow else 0.05,
        "batch_size": _batch_size(tokens, 512 if engine == "textbook" else 4096 if device == "cpu" else 32_768),
        "shared_negatives": max(32 if cbow else 16, 2 * given.negatives),
    }
    return Settings(**{**automatic, **values, "device": device, "engine": engine})


def _batch_size(tokens: int, most: int) -> int:
    """As large as suits the engine and the device, while an epoch still has about a hundred steps."""
    return min(most, max(64, 1 << (tokens // 400).bit_length()))
