"""Which devices PyTorch can train on."""

import json
import subprocess
import sys

from w2v_core.locations import PACKAGE_PARENT


def available_devices() -> dict[str, str]:
    """Each device that is present, best first, with its name for people."""
    import torch

    devices = {}
    if torch.cuda.is_available():
        devices["cuda"] = f"CUDA GPU ({torch.cuda.get_device_name()})"
    if torch.backends.mps.is_available():
        devices["mps"] = "Apple GPU (MPS)"
    threads = torch.get_num_threads()
    return {**devices, "cpu": f"CPU, with {threads} {'thread' if threads == 1 else 'threads'}"}


def probe_devices() -> dict[str, str]:
    """`available_devices`, asked of another process so that this one stays free of PyTorch."""
    answer = subprocess.run([sys.executable, "-m", __name__], cwd=PACKAGE_PARENT, stdout=subprocess.PIPE, check=True)
    devices: dict[str, str] = json.loads(answer.stdout)
    return devices


if __name__ == "__main__":
    print(json.dumps(available_devices()))
