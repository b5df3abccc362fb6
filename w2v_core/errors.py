"""The errors that users see."""

import errno
from pathlib import Path


class UserError(Exception):
    """Something the user can put right. The message names the cause and the remedy, in plain text."""


class DivergedError(UserError):
    def __init__(self, rate: float) -> None:
        super().__init__(f"Training diverged: the numbers grew past any limit. Lower the learning rate from {rate:g}.")


def existing_file(path: Path) -> Path:
    if path.is_dir():
        raise UserError(f"{path} is a folder. Choose a file inside it.")
    if not path.is_file():
        raise UserError(f"There is no file {path}. Check the name and the folder.")
    return path


def describe(error: UserError | OSError, *, with_path: bool = True) -> str:
    """The message for a user's mistake, or for the system's refusal: a full disk, a missing permission."""
    if isinstance(error, UserError):
        return str(error)
    where = f" ({error.filename})" if error.filename and with_path else ""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or " requested and " in str(error):  # NumPy's words
        return "The disk is full. Nothing that was stored is harmed. Free some space, then try again or resume."
    return f"{error.strerror or (error if with_path else 'A file failed')}{where}. Check the path and its permissions."


def times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


def size_text(size: float) -> str:
    if size >= 1e9:
        return f"{size / 1e9:.1f} GB"
    return f"{size / 1e6:.0f} MB" if size >= 1e7 else f"{size / 1e6:.1f} MB"
