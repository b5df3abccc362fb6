"""The devices that PyTorch finds, and what is known of each. Only `found_devices` loads PyTorch."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from w2v_core.errors import UserError
from w2v_core.training.settings import Device, EngineKind, Gradients, Settings

DAY = 24 * 3600


class Found(Struct, frozen=True):
    label: str  # for people
    problem: str = ""  # why it is not worth a check: it is absent, or too old
    present: bool = True
    details: str = ""  # whatever, if it changed, would call for a new check


class Proof(Struct, frozen=True):
    """How a GPU did against the CPU."""

    problem: str = ""  # why its results can't be trusted
    lasts: float | None = None  # seconds, for a result that may be down to a busy machine
    words_per_second: float = 0
    cpu_words_per_second: float = 0
    graph: bool = False  # the step works as a CUDA graph
    graph_problem: str = ""
    textbook_problems: dict[Gradients, str] = {}


class Choice(NamedTuple):
    device: Device
    engine: EngineKind
    reason: str  # in a sentence; empty where there is nothing to explain


class Devices(NamedTuple):
    """A GPU that is present has a proof, or a problem."""

    found: Mapping[Device, Found]
    proofs: Mapping[Device, Proof]

    @classmethod
    def cpu_only(cls) -> "Devices":
        return cls({Device.CPU: Found("CPU")}, {})

    def problem(self, device: Device, asked: Settings | None = None) -> str:
        """Why it can't train, as a clause."""
        proof = self.proofs.get(device, Proof())
        textbook = (
            proof.textbook_problems.get(asked.gradients, "") if asked and asked.engine is EngineKind.TEXTBOOK else ""
        )
        return self.found.get(device, Found("", "it is not on offer here")).problem or proof.problem or textbook

    def choose(self, asked: Settings) -> Choice:
        device, engine = asked.device, asked.engine
        if engine is EngineKind.FUSED and device not in (Device.AUTO, Device.CPU):
            raise UserError(f"The fused engine runs on the CPU only. Choose the torch engine for {device.upper()}.")
        on_cpu = Choice(Device.CPU, EngineKind.FUSED if engine is EngineKind.AUTO else engine, "")
        gpus = [one for one, found in self.found.items() if one is not Device.CPU and found.present]
        if device is Device.CPU or engine is EngineKind.FUSED or (device is Device.AUTO and not gpus):
            return on_cpu
        gpu = gpus[0] if device is Device.AUTO else device
        if (problem := self.problem(gpu, asked)) and device is gpu:
            raise UserError(f"{gpu.upper()} can't be used: {problem}. Choose cpu or auto as the device.")
        label = self.found[gpu].label
        if problem:
            return on_cpu._replace(reason=f"The {label} is not used: {problem}. w2v doctor checks it again.")
        proof = self.proofs[gpu]
        ours, theirs = proof.words_per_second / 1e6, proof.cpu_words_per_second / 1e6
        speeds = f"{ours:.1f}M words a second, against the CPU's {theirs:.1f}M"
        if device is Device.AUTO and engine is EngineKind.AUTO and ours < theirs:
            return on_cpu._replace(reason=f"The {label} is not used: it is slower, at {speeds}.")
        reason = f"It matched the CPU's results in a check, at {speeds}."
        return Choice(gpu, EngineKind.TORCH if engine is EngineKind.AUTO else engine, reason)


def found_devices() -> dict[Device, Found]:
    """The best first."""
    import torch

    threads = torch.get_num_threads()
    mps = Found("Apple GPU (MPS)")
    if not torch.backends.mps.is_available():
        mps = Found(mps.label, "PyTorch finds no MPS device, which takes Apple silicon and macOS 14", present=False)
    cpu = Found(f"CPU, with {threads} {'thread' if threads == 1 else 'threads'}")
    return {Device.CUDA: _cuda(), Device.MPS: mps, Device.CPU: cpu}


def first_line(error: BaseException) -> str:
    return f"{type(error).__name__}: {next(iter(str(error).strip().splitlines()), '')[:200]}".rstrip(": .")


def _cuda() -> Found:
    import torch

    if not torch.cuda.is_available():
        why = "see that its driver is installed" if torch.version.cuda else "this build of it is for the CPU only"
        return Found("CUDA GPU", f"PyTorch finds no CUDA device ({why})", present=False)
    try:
        name, (major, minor) = torch.cuda.get_device_name(), torch.cuda.get_device_capability()
        built_for = [int(one[3:].rstrip("af")) for one in torch.cuda.get_arch_list() if one.startswith("sm_")]
    except Exception as error:  # a broken driver fails in many ways
        return Found("CUDA GPU", f"it could not be opened ({first_line(error)})")
    problem = ""
    if 10 * major + minor < (oldest := min(built_for, default=0)):
        problem = f"it is too old, at compute capability {major}.{minor}, and this PyTorch needs {oldest / 10}"
    return Found(f"CUDA GPU ({name})", problem, details=f"capability {major}.{minor}, CUDA {torch.version.cuda}")
