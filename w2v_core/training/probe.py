"""The process in which devices are asked about: `python -m w2v_core.training.probe [DEVICE]`. It prints lines of JSON.

So the server stays free of PyTorch, and a GPU that crashes or hangs takes nothing else with it.
"""

import sys

import msgspec

from w2v_core.training.devices import Proof, found_devices
from w2v_core.training.settings import Device


def _print(value: object) -> None:
    print(msgspec.json.encode(value).decode("utf-8").encode("ascii", "replace").decode(), flush=True)


if __name__ == "__main__":
    if len(sys.argv) == 1:
        _print(found_devices())
    else:
        from w2v_core.training.proof import cpu_speed, prove

        device = Device(sys.argv[1])
        for proof in [Proof(words_per_second=cpu_speed())] if device is Device.CPU else prove(device):
            _print(proof)
