"""The compiled step against the PyTorch step, which defines it."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import w2v_core
from tests.helpers import ROOT, plan_from, topic_documents, w2v
from tests.properties import seeded
from w2v_core.training.fused import cache_key
from w2v_core.training.fused.engine import FusedEngine
from w2v_core.training.fused.kernel import work
from w2v_core.training.fused.sampling import sample_tiles
from w2v_core.training.loop import Trainer
from w2v_core.training.sampling import Sampler
from w2v_core.training.tiles import cut, tiles_per_step
from w2v_core.training.torch_engine import TorchEngine

DOCUMENTS = [*topic_documents(3, 41), "ship", "bread butter", *topic_documents(5, 7)]


@seeded(150)
@given(
    st.fixed_dictionaries(
        {
            "architecture": st.sampled_from(["skipgram", "cbow"]),
            "dim": st.sampled_from([2, 15, 16, 17, 64, 100, 128, 300]),
            "window": st.sampled_from([1, 2, 3, 5, 8, 21]),
            "window_decay": st.sampled_from([0, 1, 2.5]),
            "negatives": st.integers(1, 15),
            "shared_negatives": st.sampled_from([1, 2, 7, 16, 33]),
            "batch_size": st.sampled_from([1, 64, 80, 4096]),
        }
    ),
    st.sampled_from([0.001, 0.05]),
)
def test_steps_equal_pytorchs(workspace, values, rate):
    plan = plan_from(workspace, DOCUMENTS, sample=0, **values)
    settings, sampler = plan.settings, Sampler(plan)
    tiles, size = cut(sampler.block(plan.trained), settings, sampler), tiles_per_step(settings)
    start = (
        torch.randn(2, len(plan.vocabulary), settings.dim, generator=torch.Generator().manual_seed(0))
        * settings.dim**-0.25
    )
    theirs = start.clone()
    fused, reference = FusedEngine(*start, settings, sampler), TorchEngine(*theirs, settings, sampler)

    torch.testing.assert_close(fused.totals(tiles), reference.totals(tiles), rtol=1e-4, atol=0)
    assert torch.equal(torch.stack([fused.inputs, fused.outputs]), start)

    rates = np.linspace(rate, rate / 2, -(-len(tiles) // size), dtype=np.float32)
    expected = sum(reference.step(tiles[at * size : (at + 1) * size], float(one)) for at, one in enumerate(rates))
    torch.testing.assert_close(fused.steps(tiles, rates), expected, rtol=1e-4, atol=0)
    ours = torch.stack([fused.inputs, fused.outputs])
    torch.testing.assert_close(ours - start, theirs - start, rtol=0, atol=rate / 200)


def test_huge_scores_give_pytorchs_loss(workspace):
    plan = plan_from(workspace, DOCUMENTS, sample=0, dim=8)
    sampler, tables = Sampler(plan), 30 * torch.randn(2, 26, 8, generator=torch.Generator().manual_seed(0))
    tiles = cut(sampler.block(plan.trained), plan.settings, sampler)
    fused, reference = (kind(*tables, plan.settings, sampler).totals(tiles) for kind in (FusedEngine, TorchEngine))
    torch.testing.assert_close(fused, reference, rtol=1e-4, atol=0)


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_any_number_of_threads_gives_the_same_bytes(workspace, monkeypatch, architecture):
    plan = plan_from(
        workspace, topic_documents(1100, 1000), architecture=architecture, sample=0.001, epochs=1, batch_size=512
    )
    results = set()
    for threads in (1, 2, 2, 3, 7):
        monkeypatch.setattr(torch, "get_num_threads", lambda threads=threads: threads)
        trainer = Trainer(plan)
        assert list(trainer.run())[-1].epoch_loss < 4
        results.add(trainer.inputs().tobytes() + trainer.outputs().tobytes())
    assert len(results) == 1


def test_only_the_first_run_compiles_and_says_so(topics_csv, tmp_path):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    first, second = (
        w2v("train", topics_csv, "--name", name, "--device", "cpu", "--json", env=environment) for name in "ab"
    )
    assert "Compiling" in first.stderr and "Compiling" not in second.stderr
    assert w2v_core.load("a").vectors.tobytes() == w2v_core.load("b").vectors.tobytes()
    assert json.loads(first.stdout)["loss"] == json.loads(second.stdout)["loss"]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names an x86 CPU")
def test_the_step_is_right_with_narrow_registers_too(tmp_path):
    baseline = {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    command = [sys.executable, "-m", "pytest", "-q", f"{__file__}::test_steps_equal_pytorchs"]
    done = subprocess.run(command, cwd=ROOT, env={**os.environ, **baseline}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_a_change_to_what_a_cached_kernel_calls_is_compiled(tmp_path):
    (package := tmp_path / "training" / "fused").mkdir(parents=True)
    shutil.copy(cache_key.__file__, package)
    (package / "kernel.py").write_text(
        "from numba import njit\nfrom cache_key import named_by_sources\nfrom called import called\n"
        "@njit(cache=True)\n@named_by_sources\ndef work(): return called()\n"
    )

    def answer(value):
        (package / "called.py").write_text(f"from numba import njit\n@njit\ndef called(): return {value}\n")
        script = "from kernel import work; print(work(), len(work.stats.cache_hits))"
        return subprocess.check_output([sys.executable, "-B", "-c", script], cwd=package, text=True).split()

    assert [answer(1), answer(1), answer(2)] == [["1", "0"], ["1", "1"], ["2", "0"]]
    for kernel in (work, sample_tiles):
        assert re.fullmatch(rf"{kernel.__name__}_[0-9a-f]{{12}}", kernel.py_func.__qualname__)
