"""Folders that are made from something else, and so can be made again: tables and corpora."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol, TypeVar

from w2v_core.errors import UserError
from w2v_core.storage.files import remove_folder, staged_folder, sweep
from w2v_core.storage.integrity import Seal
from w2v_core.storage.records import NewerError
from w2v_core.workspace.home import Workspace


class _Checkable(Protocol):
    def is_sound(self) -> bool: ...


_T = TypeVar("_T", bound=_Checkable)


def key_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def if_sound(folder: Path, open_folder: Callable[[Path], _T]) -> _T | None:
    try:
        return stored if (stored := open_folder(folder)).is_sound() else None
    except NewerError:
        raise
    except (UserError, OSError, ValueError, AttributeError):
        return None


def made_once(
    workspace: Workspace, folder: Path, write: Callable[[Path], None], open_folder: Callable[[Path], _T]
) -> _T:
    """What is in `folder`, after writing it if it is absent or damaged."""
    existed = folder.exists()
    if existed and (stored := if_sound(folder, open_folder)):
        return stored
    sweep(folder.parent)
    workspace.check_room()
    with suppress(FileExistsError), staged_folder(folder) as scratch:
        write(scratch)
        Seal(scratch).make()
        workspace.check_room()
        if existed and not if_sound(folder, open_folder):  # asked again: another process may have mended it
            with suppress(FileNotFoundError):
                remove_folder(folder)
    return open_folder(folder)
