"""A CUDA device that is really the CPU, with one fault or none."""

import os
import time

import torch

from w2v_core.training import graph_engine, proof, sampling
from w2v_core.training.textbook import TextbookEngine
from w2v_core.training.torch_engine import TorchEngine


def install(fault="", patch=setattr):
    def on_gpu(engine_or_sampler):
        return getattr(engine_or_sampler, "sampler", engine_or_sampler).plan.settings.device == "cuda"

    def spoil(owner, name, spoiled):
        sound = getattr(owner, name)
        patch(owner, name, lambda self, *given: spoiled(sound, self, *given) if on_gpu(self) else sound(self, *given))

    def fail(message):
        def failing(*_):
            raise RuntimeError(message)

        return failing

    def pad_with_zeros(sound, sampler, documents):
        block = sound(sampler, documents)
        return sampling.Block(block.words, block.documents * (torch.arange(len(block.words)) < 65_536))

    patch(torch.cuda, "is_available", lambda: True)
    patch(torch.cuda, "get_device_name", lambda: f"Fake {fault}".strip())
    patch(torch.cuda, "get_device_capability", lambda: (6, 1) if fault == "old" else (9, 0))
    patch(torch.cuda, "get_arch_list", lambda: ["sm_75", "sm_90a", "compute_120"])
    patch(torch.optim.Optimizer, "_accelerator_graph_capture_health_check", lambda self: None)
    patch(sampling, "torch_device", lambda device: torch.device("cpu"))
    patch(proof, "TOKENS", 300_000)
    patch(proof, "WORDS", 2000)
    patch(proof, "TORCH_BATCH", {"cuda": 2048})
    patch(proof, "cpu_speed", lambda: 1e12 if fault == "slow" else 1.0)
    records = {
        "graph fails": fail("CUDA error: operation not permitted when stream is capturing"),
        "graph does nothing": lambda work: lambda: None,
        "graph crashes": lambda work: os._exit(139),
    }
    patch(graph_engine, "record", records.get(fault, lambda work: work))
    if spoiled := {
        "steps": (TorchEngine, "_descend", lambda sound, self, table, to, rate: sound(self, table, to, rate * 0.95)),
        "noise": (sampling.Sampler, "noise", lambda sound, *given: sound(*given) // 2),
        "subsampling": (sampling.Sampler, "uniform", lambda sound, *given: sound(*given) ** 1.1),
        "zeros": (sampling.Sampler, "block", pad_with_zeros),
        "kernel": (TorchEngine, "step", fail("CUDA error: no kernel image is available\nmore")),
        "full": (TorchEngine, "step", fail("CUDA out of memory")),
        "textbook": (TextbookEngine, "step", fail("sparse tensors are not supported")),
        "hangs": (sampling.Sampler, "block", lambda *_: time.sleep(600)),
    }.get(fault):
        spoil(*spoiled)
