"""On Linux: what a process has open or mapped can't be renamed, replaced or removed, nor its folder renamed."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def impose(folder):
    def refuse(event, arguments):
        if event in ("os.rename", "os.remove"):
            paths, parents = (arguments[:2], arguments[2:]) if event == "os.rename" else (arguments[:1], arguments[1:])
            for path, parent in zip(map(os.fsdecode, paths), parents, strict=True):
                path = os.path.realpath(path if parent in (None, -1) else f"/proc/self/fd/{parent}/{path}")
                if path.startswith(folder) and any(f"{held}/".startswith(f"{path}/") for held in _held(folder)):
                    error = PermissionError(13, "The file is being used by another process", path)
                    error.winerror = 32
                    raise error

    sys.addaudithook(refuse)


def _held(folder):
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if folder.encode() in (process / "environ").read_bytes():
                yield from (
                    line[line.index(folder) :] for line in (process / "maps").read_text().splitlines() if folder in line
                )
                for link in (process / "fd").iterdir():
                    with suppress(OSError):
                        if link.is_file():
                            yield os.readlink(link)
