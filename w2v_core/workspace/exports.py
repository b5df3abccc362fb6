"""Writing into the user's own folders: whole or not at all, and leaving nothing behind."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from w2v_core.errors import UserError
from w2v_core.storage.files import flush, patiently, read_json, remove_file, write_json
from w2v_core.workspace.derived import key_of
from w2v_core.workspace.home import Workspace

_PARTIAL = "w2v-partial-"


@contextmanager
def replacing(workspace: Workspace, path: Path) -> Iterator[Path]:
    """Yield a scratch file whose content `path` gets if the block succeeds. Links and permissions stay as they are.

    The workspace holds a ticket for the scratch file, by which `sweep` finds it if this process is killed.
    """
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise UserError(f"{path} is not an ordinary file. Choose another name.")
    scratch = target.with_name(_PARTIAL + path.name[-200:])  # the extension chooses the format
    ticket = workspace.root / "exports" / f"{key_of(str(scratch))}.json"
    ticket.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(lock := ticket.with_suffix(".lock")):
        write_json(ticket, os.fsencode(scratch).hex())
        try:
            remove_file(scratch)
            scratch.touch(0o600 if target.exists() else 0o666, exist_ok=False)
            yield scratch
            flush(scratch)
            _put_in_place(scratch, target)
        finally:
            remove_file(scratch)
            remove_file(ticket)
    with suppress(OSError):
        lock.unlink()


def sweep(workspace: Workspace) -> None:
    """Remove what killed exports have left."""
    for ticket in (workspace.root / "exports").glob("[!.]*.json"):
        with suppress(OSError, ValueError, TypeError), FileLock(ticket.with_suffix(".lock")).acquire(blocking=False):
            if (scratch := Path(os.fsdecode(bytes.fromhex(read_json(ticket))))).name.startswith(_PARTIAL):
                remove_file(scratch)
            remove_file(ticket)


def _put_in_place(scratch: Path, target: Path) -> None:
    if target.exists():
        if (old := target.stat()).st_nlink > 1:  # a rename would part it from its other names
            shutil.copyfile(scratch, target)
            return
        with suppress(PermissionError, AttributeError):  # only some users may, and Windows has no owners of this kind
            os.chown(scratch, old.st_uid, old.st_gid)
        shutil.copymode(target, scratch)
    patiently(lambda: os.replace(scratch, target))
