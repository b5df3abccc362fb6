"""Which devices PyTorch can train on."""

import json
import subprocess
import sys
from functools import cache

from w2v_core.locations import PACKAGE_PARENT
from w2v_core.training.settings import Device


def available_devices() -> dict[Device, str]:
    """Each device that is present, best first, with its name for people."""
    import torch

    devices = {}
    if torch.cuda.is_available():
        devices[Device.CUDA] = f"CUDA GPU ({torch.cuda.get_device_name()})"
    if torch.backends.mps.is_available():
        devices[Device.MPS] = "Apple GPU (MPS)"
    threads = torch.get_num_threads()
    return {**devices, Device.CPU: f"CPU, with {threads} {'thread' if threads == 1 else 'threads'}"}


@cache
def probe_devices() -> dict[Device, str]:
    """`available_devices`, asked of another process so that this one stays free of PyTorch."""
    answer = subprocess.run([sys.executable, "-m", __name__], cwd=PACKAGE_PARENT, stdout=subprocess.PIPE, check=True)
    return {Device(device): name for device, name in json.loads(answer.stdout).items()}


if __name__ == "__main__":
    print(json.dumps(available_devices()))
