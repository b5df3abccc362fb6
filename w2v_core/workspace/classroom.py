"""Serving a class: the access code, and whose workspace a browser gets.

A visitor's browser holds a random token, which names their workspace, and a signature of it. The signature depends on
the access code, so a new code makes everyone join again, and keeps what they had.

Leaving ends that signature, also in tabs that are still open. A return code then leads back to the workspace.
"""

import hashlib
import hmac
import os
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from w2v_core.errors import UserError
from w2v_core.storage.files import read_json, staged_file, subfolders, write_json
from w2v_core.storage.migrations import FORMAT_1_COOKIE
from w2v_core.workspace.home import Workspace

CODE_VARIABLE = "W2V_CLASSROOM_CODE"  # set by `w2v app --classroom`, for the server that it starts
SHORTEST_CODE = 6
MOST_VISITORS = 300
_HOST = "host"
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike on a projector


class _Departure(msgspec.Struct):
    token: str
    times: int


@dataclass(frozen=True)
class Classroom:
    host: Workspace
    code: str
    secret: str

    @classmethod
    def open(cls, host: Workspace, code: str | None = None) -> "Classroom":
        """With no code given, one is made up, and is the same at every start."""
        secret = _secret(host.root / "classroom.key")
        code = _letters(secret, "code", 8) if code is None else _plain(code)
        if len(code) < SHORTEST_CODE:
            raise UserError(f"The access code needs at least {SHORTEST_CODE} characters. Choose a longer one.")
        return cls(host, code, secret)

    @classmethod
    def current(cls) -> "Classroom | None":
        code = os.environ.get(CODE_VARIABLE)
        return None if code is None else cls.open(Workspace.default(), code)

    @property
    def host_code(self) -> str:
        return _letters(self.secret, "host code", 16)

    @property
    def cookie_name(self) -> str:
        """Browsers share cookies between ports, so each class on a machine has a name of its own."""
        return f"w2v_{_letters(self.secret, 'cookie', 10)}"

    def cookie_among(self, cookies: Mapping[str, str]) -> str | None:
        return cookies.get(self.cookie_name, cookies.get(FORMAT_1_COOKIE))

    def join(self, typed: str, cookie: str | None, return_code: str = "") -> str | None:
        """The cookie for someone who typed a code, or None if it was wrong. `cookie` is any that they had before."""
        token = (cookie or "").partition(".")[0].removeprefix(_HOST)
        known = re.fullmatch("[0-9a-f]{32}", token) and self._folder(token).exists()
        if _same(_plain(typed), self.host_code):
            return self._signed(_HOST + (token if known else ""))  # so that they can be that visitor again
        if not _same(_plain(typed), self.code):
            return None
        if _plain(return_code):
            departure = self._departure(return_code)
            return self._signed(departure.token) if departure and not departure.token.startswith(_HOST) else None
        if not known:
            if len(subfolders(self.host.visitors)) >= MOST_VISITORS:
                raise UserError(f"This server has its {MOST_VISITORS} visitors already. Ask the host to make room.")
            token = secrets.token_hex(16)
            self._folder(token).mkdir(parents=True)
        return self._signed(token)

    def return_code(self, cookie: str) -> str | None:
        """The host needs none."""
        token = cookie.partition(".")[0]
        return None if token.startswith(_HOST) else self._return_code(token)

    @staticmethod
    def same_visitor(first: str, second: str) -> bool:
        """Whether two cookies lead to one visitor's work, under any code and also by way of the host's."""
        tokens = [cookie.partition(".")[0].removeprefix(_HOST) for cookie in (first, second)]
        return first == second or (bool(tokens[0]) and tokens[0] == tokens[1])

    def leave(self, cookie: str) -> None:
        token = cookie.partition(".")[0]
        (path := self._departure_file(self._return_code(token))).parent.mkdir(parents=True, exist_ok=True)
        write_json(path, msgspec.to_builtins(_Departure(token, self._times_left(token) + 1)))

    def workspace_for(self, cookie: str | None) -> Workspace | None:
        token = (cookie or "").partition(".")[0]
        if not _same(cookie or "", self._signed(token)):
            return None
        return self.host if token.startswith(_HOST) else Workspace(self._folder(token), self.host)

    def _signed(self, token: str) -> str:
        text = f"{token} {self.code}" + (f" {times}" if (times := self._times_left(token)) else "")
        return f"{token}.{_digest(self.secret, text).hex()}"

    def _return_code(self, token: str) -> str:
        return " ".join(re.findall("....", _letters(self.secret, f"return code {token}", 12)))

    def _times_left(self, token: str) -> int:
        return departure.times if (departure := self._departure(self._return_code(token))) else 0

    def _departure(self, return_code: str) -> _Departure | None:
        try:
            return msgspec.convert(read_json(self._departure_file(return_code)), _Departure)
        except (OSError, ValueError):
            return None

    def _departure_file(self, return_code: str) -> Path:
        return self.host.visitors / ".left" / _digest(self.secret, f"left {_plain(return_code)}").hex()[:24]

    def _folder(self, token: str) -> Path:
        return self.host.visitors / hashlib.sha256(token.encode()).hexdigest()[:24]


def _secret(path: Path) -> str:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with staged_file(path) as scratch:
            scratch.touch(mode=0o600)
            scratch.write_text(f'"{secrets.token_hex(32)}"')
    return str(read_json(path))


def _digest(secret: str, text: str) -> bytes:
    return hmac.digest(secret.encode(), text.encode(errors="replace"), "sha256")


def _letters(secret: str, purpose: str, length: int) -> str:
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in _digest(secret, purpose)[:length])


def _plain(code: str) -> str:
    return "".join(code.split()).lower()


def _same(first: str, second: str) -> bool:
    return hmac.compare_digest(first.encode(errors="replace"), second.encode(errors="replace"))
