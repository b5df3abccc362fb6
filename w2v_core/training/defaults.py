"""The defaults that depend on the corpus, the device or other settings."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from w2v_core.corpus.corpus import Corpus
from w2v_core.training.devices import Devices
from w2v_core.training.presets import DEFAULT_PRESET, PRESETS
from w2v_core.training.settings import Architecture, Device, EngineKind, Settings
from w2v_core.training.stages import contexts_per_token

# Larger batches launch fewer operations, until quality falls. The fused step's gradients must fit a core's cache.
TORCH_BATCH = {Device.CPU: 4096, Device.MPS: 16_384, Device.CUDA: 32_768}
_OTHER_BATCH = 512
_MOST_LOST_TO_DOCUMENTS = 0.1  # of the tokens


def with_preset(values: Mapping[str, Any]) -> dict[str, Any]:
    return {**PRESETS[Settings.checked(values).get("preset", DEFAULT_PRESET)].values, **values}


def choose_settings(values: Mapping[str, Any], corpus: Corpus, devices: Devices | None = None) -> Settings:
    """Complete `values`. With no `devices`, there is only the CPU."""
    given, tokens = Settings.among(values := with_preset(values)), corpus.tokens
    preset = PRESETS[given.preset]
    device, engine, _ = (devices or Devices.cpu_only()).choose(given)
    cbow = given.architecture is Architecture.CBOW
    largest_batch = TORCH_BATCH[device] if engine is EngineKind.TORCH else _OTHER_BATCH
    rate = 0.003 if engine is EngineKind.TEXTBOOK else 0.075 if cbow else 0.05
    factor = {"sample": 1, "epochs": 1, "lr": 1, **preset.factors}
    if given.warm_start:  # the longer it trains, the less of the start is left
        factor["epochs"] *= 0.4
    automatic = {
        "min_documents": _min_documents(corpus, given.min_count),
        # At 1e-4 a small corpus would lose nearly every word; this spares those seen under about 50 times.
        "sample": min(1, factor["sample"] * max(1e-4, float(f"{20 / tokens:.1g}"))),
        "epochs": round(factor["epochs"] * min(100, max(5, 5 * math.sqrt(10_000_000 / tokens)))),
        "lr": round(factor["lr"] * rate, 6),
        "batch_size": min(largest_batch, max(64, 1 << (tokens // 400).bit_length())),  # 100 steps an epoch, or more
        "shared_negatives": usual_shared_negatives(given),
    }
    return Settings.among(
        {**automatic, **values, "language": corpus.record.cleaning.language, "device": device, "engine": engine}
    )


def usual_shared_negatives(settings: Settings) -> int:
    """So many that none stands in for more noise words than at the defaults. Its steps would overshoot, and a wider
    window would then seem worse than it is."""
    cbow = settings.architecture is Architecture.CBOW
    times_the_default = settings.negatives / 5 * (1 if cbow else contexts_per_token(settings) / 6)
    return min(256, 4 * math.ceil(round((8 if cbow else 4) * max(1, times_the_default), 6)))


def on_cpu(settings: Settings) -> Settings:
    """Those of a GPU's run, to go on with on the CPU."""
    if settings.engine is EngineKind.TEXTBOOK:
        return replace(settings, device=Device.CPU)
    return replace(
        settings, device=Device.CPU, engine=EngineKind.FUSED, batch_size=min(settings.batch_size, _OTHER_BATCH)
    )


def _min_documents(corpus: Corpus, min_count: int) -> int:
    """Enough to drop one document's own names, unless the documents are few or share few words."""
    for documents in range(min(5, min_count, 1 + (corpus.documents - corpus.duplicates) // 250), 1, -1):
        lost = corpus.counts[(corpus.document_counts < documents) & (corpus.counts >= min_count)].sum()
        if lost <= _MOST_LOST_TO_DOCUMENTS * corpus.tokens:
            return documents
    return 1
