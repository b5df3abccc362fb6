"""These need a GPU, and skip without one. All run at the sizes of real use."""

import numpy as np
import pytest
import torch

from w2v_core.training.devices import found_devices
from w2v_core.training.graph_engine import GraphEngine
from w2v_core.training.loop import Trainer
from w2v_core.training.made_corpus import MadeCorpus
from w2v_core.training.plan import Plan
from w2v_core.training.proof import TOKENS, WORDS, Bench, prove
from w2v_core.training.settings import Architecture, Device, EngineKind, Settings
from w2v_core.training.tiles import cut, tiles_per_step

DEVICE = next(device for device, found in found_devices().items() if not found.problem)
pytestmark = pytest.mark.skipif(DEVICE == "cpu", reason="no GPU")


def test_sampling_and_steps_equal_the_cpus():
    *_, proof = prove(DEVICE)
    assert (proof.problem, proof.graph_problem, proof.textbook_problems.get("dense"), proof.graph) == (
        "",
        "",
        None,
        DEVICE == "cuda",
    )


@pytest.mark.skipif(DEVICE != "cuda", reason="no CUDA device")
def test_steps_never_wait_for_the_host():
    bench = Bench(DEVICE)
    engine = GraphEngine(*torch.randn(2, WORDS, 128, device="cuda") / 8, bench.settings, bench.sampler)
    block, size = bench.sampler.block(bench.documents), tiles_per_step(bench.settings)
    torch.cuda.set_sync_debug_mode("error")
    try:
        tiles = cut(block, bench.settings, bench.sampler)
        totals = [engine.step(tiles[at : at + size], 0.05) for at in range(0, len(tiles), size)]
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert len(totals) > 50 and torch.stack(totals).is_cuda and torch.stack(totals).isfinite().all()


@pytest.mark.parametrize("architecture", list(Architecture))
def test_planted_topics_become_neighbours_as_on_the_cpu(architecture):
    """Each document keeps to the words of one of 50 topics, apart from the commonest."""
    corpus = MadeCorpus(TOKENS, WORDS)
    topics = (np.arange(corpus.documents) % 50).repeat(np.diff(corpus.offsets))
    corpus.ids = np.where(corpus.ids < 100, corpus.ids, corpus.ids // 50 * 50 + topics).astype(np.int32)
    corpus.counts = corpus.document_counts = np.bincount(corpus.ids, minlength=WORDS)

    def trained(device, engine, batch_size):
        settings = Settings(device=device, engine=engine, batch_size=batch_size, architecture=architecture, min_count=1)
        trainer = Trainer(Plan(corpus, settings), graph=device is Device.CUDA)
        *_, last = trainer.run()
        unit = torch.nn.functional.normalize(torch.from_numpy(trainer.inputs()[100:5100]))
        nearest = (unit @ unit.T).topk(6).indices[:, 1:]
        return last.held_out_loss, (nearest % 50 == torch.arange(5000)[:, None] % 50).float().mean().item()

    loss, purity = trained(DEVICE, EngineKind.TORCH, 32_768)
    assert purity > 0.95 and loss == pytest.approx(trained(Device.CPU, EngineKind.FUSED, 512)[0], rel=0.03)
