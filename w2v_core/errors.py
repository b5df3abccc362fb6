"""The errors that users see."""

import difflib
import errno
import json
import os
import shlex
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

_LONGEST_PATH = 1024
_IN_USE = (5, 32, 1224)  # Windows: access denied, as for a folder with an open file; open elsewhere; mapped

# gensim's names for the same things, and two that people guess.
_OTHER_NAMES = {
    "vector_size": "dim",
    "size": "dim",
    "dimensions": "dim",
    "negative": "negatives",
    "ns_exponent": "noise_exponent",
    "alpha": "lr",
    "learning_rate": "lr",
    "iter": "epochs",
    "sg": "architecture",
    "sentences": "file",
    "corpus_file": "file",
    "topn": "k",
}


class Remedy(NamedTuple):
    """The next step, in the words of each way in."""

    notebook: str = ""
    command: str = ""
    page: str = ""

    @classmethod
    def resume(cls, name: str, purpose: str = "To carry on") -> "Remedy":
        return cls(
            f"{purpose}: w2v_core.resume({json.dumps(name, ensure_ascii=False)})",
            f"{purpose}: {shlex.join(['w2v', 'resume', name])}",
            f"{purpose}, go to Models.",
        )

    @classmethod
    def finish_on_cpu(cls, name: str) -> "Remedy":
        return cls(
            f'To go on without it: w2v_core.resume({json.dumps(name, ensure_ascii=False)}, device="cpu")',
            f"To go on without it: {shlex.join(['w2v', 'resume', name, '--device', 'cpu'])}",
        )

    @classmethod
    def add_again(cls, file: str) -> "Remedy":
        return cls(
            f"Add {file} again, by giving it to w2v_core.inspect.",
            f"Add {file} again, by giving it to w2v inspect.",
            f"Add {file} on Data again.",
        )


class UserError(Exception):
    """Something the user can put right. The message names the cause and the way out, in plain text.

    It reads as a notebook needs it. A keyword stands in backticks, and the command line shows its flag there.
    """

    def __init__(self, message: str = "", remedy: Remedy | None = None) -> None:
        self.message, self.remedy = message, remedy or Remedy()
        super().__init__(f"{message} {self.remedy.notebook}".strip())


class GoneError(UserError):
    """The model or text that was named has been deleted, or never was."""


def unknown_keyword(name: str, known: Collection[str]) -> UserError:
    guesses = [_OTHER_NAMES.get(name), *difflib.get_close_matches(name, known, 1, 0.75)]
    if meant := next((guess for guess in guesses if guess in known), None):
        return UserError(f"There is no keyword `{name}`. Use `{meant}`.")
    return UserError(f"There is no keyword `{name}`. Choose from: {', '.join(known)}.")


def existing_file(path: Path) -> Path:
    if len(str(path)) > _LONGEST_PATH or "\n" in str(path):
        raise UserError("One string is taken as a file's path, and this is no path. Put texts in a list.")
    if os.path.isdir(path):
        raise UserError(f"{path} is a folder. Choose a file inside it.")
    if not os.path.isfile(path):  # unlike Path's, it takes a name that is too long
        raise UserError(f"There is no file {path}. Check the name and the folder.")
    return path


def explained(error: UserError | OSError | MemoryError, *, with_path: bool = True) -> UserError:
    """The system's refusal, such as a full disk or a missing permission, as a user's error."""
    if isinstance(error, UserError):
        return error
    if isinstance(error, MemoryError) or error.errno == errno.ENOMEM:
        return UserError(
            "The memory ran out. Nothing that was stored is harmed. Close other programs, or use less text."
        )
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or " requested and " in str(error):  # NumPy's words
        return UserError("The disk is full. Nothing that was stored is harmed. Free some space, then try again.")
    where = f" ({error.filename})" if error.filename and with_path else ""
    if getattr(error, "winerror", None) in _IN_USE:
        return UserError(
            f"A file is in use, or protected{where}. Close any app or notebook that has it, and try again."
        )
    cause = error.strerror or (error if with_path else "A file failed")
    return UserError(f"{cause}{where}. Check the path and its permissions.")
