"""The defaults that depend on the corpus, the device or other settings."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import UserError
from w2v_core.training.presets import DEFAULT_PRESET, PRESETS
from w2v_core.training.settings import Architecture, Device, EngineKind, Settings

# Larger batches launch fewer operations, until quality falls. The fused step's gradients must fit a core's cache.
_TORCH_BATCH = {Device.CPU: 4096, Device.MPS: 16_384, Device.CUDA: 32_768}
_OTHER_BATCH = 512
_MOST_LOST_TO_DOCUMENTS = 0.1  # of the tokens


def choose_settings(values: Mapping[str, Any], corpus: Corpus, devices: Sequence[Device]) -> Settings:
    """Complete `values`. `devices` are those present, best first."""
    preset = PRESETS[Settings.checked(values).get("preset", DEFAULT_PRESET)]
    values = {**preset.values, **values}
    given, tokens = Settings.among(values), corpus.tokens
    device, engine = _device_and_engine(given, devices)
    cbow = given.architecture is Architecture.CBOW
    largest_batch = _TORCH_BATCH[device] if engine is EngineKind.TORCH else _OTHER_BATCH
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
        "shared_negatives": max(32 if cbow else 16, 2 * given.negatives),
    }
    return Settings.among(
        {**automatic, **values, "language": corpus.record.cleaning.language, "device": device, "engine": engine}
    )


def _device_and_engine(given: Settings, devices: Sequence[Device]) -> tuple[Device, EngineKind]:
    device, engine = given.device, given.engine
    if device is Device.AUTO:
        device = Device.CPU if engine is EngineKind.FUSED else Device(devices[0])
    if device not in devices:
        raise UserError(
            f"PyTorch finds no {device.upper()} device on this machine. Choose {' or '.join(devices)} as the device, "
            "or install a build of PyTorch that supports your GPU."
        )
    if engine is EngineKind.FUSED and device is not Device.CPU:
        raise UserError(f"The fused engine runs on the CPU only. Choose the torch engine for {device.upper()}.")
    if engine is EngineKind.AUTO:
        engine = EngineKind.FUSED if device is Device.CPU else EngineKind.TORCH
    return device, engine


def _min_documents(corpus: Corpus, min_count: int) -> int:
    """Enough to drop one document's own names, unless the documents are few or share few words."""
    for documents in range(min(5, min_count, 1 + (corpus.documents - corpus.duplicates) // 250), 1, -1):
        lost = corpus.counts[(corpus.document_counts < documents) & (corpus.counts >= min_count)].sum()
        if lost <= _MOST_LOST_TO_DOCUMENTS * corpus.tokens:
            return documents
    return 1
