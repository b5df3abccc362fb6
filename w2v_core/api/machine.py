"""What this machine can train on."""

import os
import platform

from w2v_core.api.arguments import OnNote, silent, verb
from w2v_core.results import Result
from w2v_core.training.devices import Devices, Proof
from w2v_core.training.settings import Device, Settings
from w2v_core.workspace import models
from w2v_core.workspace.devices import devices_of, measured
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.readiness import SERVER

__all__ = ["SERVER", "Devices"]


class DeviceReport(Result):
    name: Device
    label: str
    usable: bool
    reason: str
    words_per_second: float | None  # on made-up text, at the default settings


class Doctor(Result):
    system: str
    versions: dict[str, str]
    devices: list[DeviceReport]
    default: Device


def devices(*, workspace: Workspace | None = None, on_note: OnNote = silent) -> Devices:
    """A GPU is checked the first time. It leaves this process free of PyTorch."""
    return devices_of(workspace or Workspace.default(), on_note)


@verb
def doctor(*, workspace: Workspace | None = None, on_note: OnNote = silent) -> Doctor:
    """Check each device afresh, and time it. Later runs go by the result."""
    known = devices_of(workspace or Workspace.default(), on_note, afresh=True)
    cpu = next((Proof(words_per_second=x) for one in known.proofs.values() if (x := one.cpu_words_per_second)), None)
    if cpu is None:
        on_note("Timing the CPU.")
    known = Devices(known.found, {**known.proofs, Device.CPU: cpu or measured(Device.CPU)})
    return Doctor(
        system=f"{platform.platform()}, {os.cpu_count()} cores",
        versions=models.versions_of("torch", "numba", "numpy", "streamlit"),
        devices=[_report(known, device) for device in known.found],
        default=known.choose(Settings()).device,
    )


def _report(known: Devices, device: Device) -> DeviceReport:
    found, proof, problem = known.found[device], known.proofs.get(device, Proof()), known.problem(device)
    if problem:
        said = [problem]
    elif device is Device.CPU:
        said = ["the fused engine runs"]
    else:
        said = ["its sampling and steps match the CPU's"]
        said += ["it is slower than the CPU"] * (proof.words_per_second < proof.cpu_words_per_second)
        said += [f"it takes plain steps, because as a graph {proof.graph_problem}"] * bool(proof.graph_problem)
        said += proof.textbook_problems.values()
    return DeviceReport(
        name=device,
        label=", ".join(filter(None, [found.label, found.details])),
        usable=not problem,
        reason=" ".join(f"{clause[0].upper()}{clause[1:]}." for clause in said),
        words_per_second=proof.words_per_second or None,
    )
