"""Choosing a device, with a stand-in for the GPU into which faults are put. tests/test_gpu.py has the real ones."""

import json

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

import w2v_core
from tests.helpers import plan_from, stand_in, stop_at, topic_documents, topic_purity, w2v
from tests.pages import labelled, open_page, plain, rerun
from tests.stand_ins import fake_gpu
from w2v_core import UserError, api
from w2v_core.training import sampling
from w2v_core.training.graph_engine import GraphEngine
from w2v_core.training.proof import prove
from w2v_core.training.settings import Device, EngineKind
from w2v_core.training.tiles import cut
from w2v_core.training.torch_engine import TorchEngine
from w2v_core.workspace import devices

SMALL = {"dim": 16, "epochs": 6, "sample": 0}


@pytest.fixture
def gpu(monkeypatch):
    """Installs it with a fault, and has it proved in this process. Returns the list of the proofs that were made."""

    def install(fault=""):
        made = []
        fake_gpu.install(fault, monkeypatch.setattr)
        monkeypatch.setattr(devices, "measured", lambda device: made.append(list(prove(device))[-1]) or made[-1])
        return made

    return install


def train(file, name="m", **settings):
    notes = []
    return w2v_core.train(file, name=name, on_note=notes.append, **SMALL | settings), " ".join(notes)


def test_a_sound_gpu_is_proved_once_and_used_with_its_graph(gpu, topics_csv, monkeypatch):
    made, replays = gpu(), []
    train(topics_csv, "on the cpu", device="cpu")
    assert made == []
    api.devices()
    step = GraphEngine.step
    monkeypatch.setattr(GraphEngine, "step", lambda *given: replays.append(1) or step(*given))
    run, notes = train(topics_csv)
    assert (run.device, run.engine, len(made)) == ("cuda", "torch", 1) and replays and "matched the CPU's" in notes
    assert topic_purity(w2v_core.load("m")) == 1 and "not identical" in w2v_core.methods("m")
    assert "same vectors" in w2v_core.methods("on the cpu")
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda: "Another card")
    assert "CUDA GPU (Another card)" in plain(open_page("train").markdown) and len(made) == 2


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("old", "too old, at compute capability 6.1, and this PyTorch needs 7.5"),
        ("steps", "in training steps, its results were not the CPU's"),
        ("noise", "in noise words"),
        ("subsampling", "in subsampling"),
        ("zeros", "in cutting the text"),
        ("kernel", r"no kernel image is available\)"),
        ("full", "too little free memory"),
    ],
)
def test_a_faulty_gpu_gives_way_to_the_cpu_or_is_refused_by_name(gpu, topics_csv, fault, reason):
    gpu(fault)
    with pytest.raises(UserError, match=f"CUDA can't be used: .*{reason}"):
        train(topics_csv, device="cuda")
    run, notes = train(topics_csv)
    assert (run.device, run.engine) == ("cpu", "fused") and f"The CUDA GPU (Fake {fault}) is not used: " in notes


def test_a_slow_gpu_is_used_only_on_request(gpu, topics_csv):
    gpu("slow")
    run, notes = train(topics_csv)
    assert run.device == "cpu" and "it is slower" in notes and "it is slower" in plain(open_page("train").caption)
    assert train(topics_csv, "named", device="cuda", epochs=1)[0].device == "cuda"


def test_a_gpu_that_fails_only_the_textbook_engine_is_kept_for_the_other(gpu):
    gpu("textbook")
    choices = [api.devices().choose(api.Settings(engine=EngineKind(one))) for one in ("auto", "textbook")]
    assert [one.device for one in choices] == ["cuda", "cpu"] and "sparse tensors" in choices[1].reason


@pytest.mark.parametrize("fault", ["graph fails", "graph does nothing"])
def test_without_a_working_graph_it_takes_plain_steps(gpu, topics_csv, fault):
    made = gpu(fault)
    assert train(topics_csv)[0].device == "cuda" and topic_purity(w2v_core.load("m")) == 1 and not made[0].graph


def test_a_graph_that_fails_only_in_a_run_gives_way_too(gpu, topics_csv, monkeypatch):
    gpu()
    api.devices()
    monkeypatch.setattr("w2v_core.training.graph_engine.record", lambda work: torch.zeros(2) @ torch.zeros(3))
    assert "so it runs plainly" in train(topics_csv)[1] and topic_purity(w2v_core.load("m")) == 1


def test_a_check_that_crashes_or_hangs_takes_nothing_with_it(monkeypatch):
    stand_in(monkeypatch, "import fake_gpu; fake_gpu.install('graph crashes')")
    report = json.loads(w2v("doctor", "--json").stdout)
    assert [(one["name"], one["usable"]) for one in report["devices"]] == [
        ("cuda", True),
        ("mps", False),
        ("cpu", True),
    ]
    assert "plain steps" in report["devices"][0]["reason"] and report["default"] == "cuda"
    stand_in(monkeypatch, "import fake_gpu; fake_gpu.install('hangs')")
    monkeypatch.setattr(devices, "PATIENCE", 2)
    assert devices.measured(Device.CUDA).problem == "its check did not end within 2 seconds"


@pytest.mark.parametrize("how", ["asked", "gone", "failed"])
def test_a_run_that_began_on_a_gpu_is_finished_on_the_cpu(gpu, topics_csv, monkeypatch, how):
    gpu()
    w2v_core.train(topics_csv, name="m", on_progress=stop_at(0.6), **SMALL)
    before, notes = api.progress("m").curve, []
    if how == "gone":
        monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    if how == "failed":
        fake_gpu.install("kernel", monkeypatch.setattr)
        monkeypatch.setattr(torch.cuda, "get_device_name", lambda: "Fake")
        with pytest.raises(UserError, match=r'The GPU failed.*resume\("m", device="cpu"\)'):
            w2v_core.resume("m")
        assert labelled(rerun(open_page("models")).button, "Resume on the CPU")
    run = w2v_core.resume("m", device=None if how == "gone" else "cpu", on_note=notes.append)
    assert (run.status, run.device, run.engine, len(run.loss)) == ("ready", "cpu", "fused", 6)
    curve = api.progress("m").curve
    assert curve[: len(before)] == before and curve[len(before)].loss < 1.05 * before[-1].loss  # it did not start again
    assert topic_purity(w2v_core.load("m")) == 1 and ("finds no CUDA" in " ".join(notes)) == (how == "gone")
    assert "It began on CUDA" in w2v_core.methods("m") and "not identical" in w2v_core.methods("m")


class OneDevice(TorchDispatchMode):
    """Meta tensors let some operations mix devices, which a GPU would refuse or wait for."""

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        tensors = [one for one in tree_leaves((args, kwargs)) if isinstance(one, torch.Tensor) and one.dim()]
        assert len({one.device for one in tensors}) <= 1, function
        return function(*args, **kwargs or {})


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
@pytest.mark.parametrize("batch_size", [16, 32_768])
def test_cutting_and_stepping_keep_to_the_device(workspace, monkeypatch, architecture, batch_size):
    plan = plan_from(workspace, topic_documents(), architecture=architecture, engine="torch", batch_size=batch_size)
    generator = torch.Generator()
    monkeypatch.setattr(sampling, "torch_device", lambda device: torch.device("meta"))
    monkeypatch.setattr(torch, "Generator", lambda device: generator)
    sampler, tables = sampling.Sampler(plan), torch.empty(2, 1000, 8, device="meta")
    engine, block = (
        TorchEngine(*tables, plan.settings, sampler),
        sampling.Block(*torch.empty(2, 70_000, dtype=torch.int32, device="meta")),
    )
    with OneDevice():
        tiles = cut(block, plan.settings, sampler)
        assert engine.step(tiles[: batch_size // 16], 0.05).is_meta and engine.totals(tiles).is_meta
