"""These need a GPU, and skip without one."""

import pytest
import torch

from tests.helpers import plan_from, topic_documents, topic_purity
from w2v_core.training.devices import available_devices
from w2v_core.training.graph_engine import GraphEngine
from w2v_core.training.loop import Trainer
from w2v_core.training.sampling import Sampler
from w2v_core.training.tiles import Tiles, cut, tiles_per_step
from w2v_core.training.torch_engine import TorchEngine
from w2v_core.vectors.model import Model

DEVICE = next(iter(available_devices()))
pytestmark = [
    pytest.mark.skipif(DEVICE == "cpu", reason="no GPU"),
    pytest.mark.parametrize("architecture", ["skipgram", "cbow"]),
]


def engine_for(workspace, device, architecture):
    plan = plan_from(workspace, topic_documents(), device=device, engine="torch", architecture=architecture, sample=0)
    shape = (2, len(plan.vocabulary), plan.settings.dim)
    inputs, outputs = (torch.randn(shape, generator=torch.Generator().manual_seed(0)) / 8).to(device)
    engine = (GraphEngine if device == "cuda" else TorchEngine)(inputs, outputs, plan.settings, Sampler(plan))
    return engine, engine.sampler.block(plan.trained)


@pytest.mark.skipif(DEVICE != "cuda", reason="no CUDA device")
def test_steps_never_wait_for_the_host(workspace, architecture):
    engine, block = engine_for(workspace, "cuda", architecture)
    torch.cuda.set_sync_debug_mode("error")
    try:
        tiles, size = cut(block, engine.settings, engine.sampler), tiles_per_step(engine.settings)
        totals = [engine.step(tiles[at : at + size], 0.05) for at in range(0, len(tiles), size)]
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert len(totals) > 10
    assert torch.stack(totals).is_cuda and torch.stack(totals).isfinite().all()


def test_a_step_equals_the_cpus(workspace, architecture):
    (cpu, block), (gpu, _) = (engine_for(workspace, device, architecture) for device in ("cpu", DEVICE))
    tiles = cut(block, cpu.settings, cpu.sampler)[: tiles_per_step(cpu.settings)]  # a full batch, which a graph replays
    cpu.step(tiles, 0.05)
    gpu.step(Tiles(*(part.to(DEVICE) for part in (tiles.words, tiles.documents, tiles.negatives))), 0.05)
    torch.testing.assert_close([gpu.inputs.cpu(), gpu.outputs.cpu()], [cpu.inputs, cpu.outputs], atol=2e-3, rtol=0)


@pytest.mark.parametrize("engine", ["torch", "textbook"])
def test_planted_topics_become_neighbours(workspace, architecture, engine):
    plan = plan_from(
        workspace,
        topic_documents(),
        device=DEVICE,
        engine=engine,
        architecture=architecture,
        sample=0,
        dim=16,
        epochs=6,
    )
    trainer = Trainer(plan)
    list(trainer.run())
    assert topic_purity(Model.of("gpu", plan.vocabulary.words, trainer.inputs())) == 1
