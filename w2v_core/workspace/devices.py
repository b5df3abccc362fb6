"""The proofs of this machine's GPUs: made in another process, and remembered until the machine or a version changes."""

import platform
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import msgspec
from cachetools import cached
from filelock import FileLock

from w2v_core.errors import UserError
from w2v_core.locations import PACKAGE_PARENT
from w2v_core.storage.files import read_json, remove_file, write_json
from w2v_core.training.devices import DAY, Devices, Found, Proof, found_devices
from w2v_core.training.settings import Device
from w2v_core.workspace import models
from w2v_core.workspace.derived import key_of
from w2v_core.workspace.home import Workspace

PATIENCE = 300  # seconds. The CPU's step may have to be compiled first.


def devices_of(workspace: Workspace, on_note: Callable[[str], object], *, afresh: bool = False) -> Devices:
    found = found_devices() if "torch" in sys.modules else _probed()
    gpus = [device for device, one in found.items() if device is not Device.CPU and not one.problem]
    return Devices(found, {gpu: _proof(workspace.shared, gpu, found, on_note, afresh) for gpu in gpus})


@contextmanager
def proofs_at_stake(workspace: Workspace) -> Iterator[None]:
    """If PyTorch fails inside, the next run checks the GPU again, and takes the CPU if it fails that."""
    try:
        yield
    except RuntimeError:
        for path in (workspace.shared.root / "devices").glob("*.json"):
            remove_file(path)
        raise


def measured(device: Device) -> Proof:
    lines, ending = _asked(device)
    for line in reversed(lines):
        with suppress(msgspec.DecodeError):  # a driver may print too
            return msgspec.json.decode(line, type=Proof)
    return Proof(f"its check {ending}", lasts=DAY)


def probe_early() -> None:
    """A failure is reported by the page that asks again."""
    with suppress(UserError):
        _probed()


@cached({}, condition=threading.Condition())
def _probed() -> dict[Device, Found]:
    lines, ending = _asked()
    with suppress(msgspec.DecodeError, IndexError):
        return msgspec.json.decode(lines[-1], type=dict[Device, Found])
    raise UserError(f"PyTorch can't be started: the attempt {ending}. Install it again.")


def _proof(
    workspace: Workspace, gpu: Device, found: dict[Device, Found], on_note: Callable[[str], object], afresh: bool
) -> Proof:
    machine = platform.node(), platform.platform(), models.versions_of("torch", "numba")
    path = workspace.root / "devices" / f"{key_of(machine, gpu, found[gpu].label, found[gpu].details)}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):  # two checks at once would spoil each other's timing
        with suppress(OSError, ValueError, msgspec.ValidationError):
            proof = msgspec.convert(read_json(path), Proof)
            if not afresh and (proof.lasts is None or time.time() - path.stat().st_mtime < proof.lasts):
                return proof
        on_note(f"Checking the {found[gpu].label} against the CPU. This is done once, and takes about half a minute.")
        write_json(path, msgspec.to_builtins(proof := measured(gpu)))
    return proof


def _asked(*arguments: str) -> tuple[list[bytes], str]:
    """What the probe printed, and how it ended."""
    command = [sys.executable, "-m", "w2v_core.training.probe", *arguments]
    try:
        done = subprocess.run(command, cwd=PACKAGE_PARENT, capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired as late:
        return (late.stdout or b"").splitlines(), f"did not end within {PATIENCE} seconds"
    last = "".join(done.stderr.decode(errors="replace").strip().splitlines()[-1:])[:200]
    return done.stdout.splitlines(), f"ended with status {done.returncode}" + (f" ({last})" if last else "")
