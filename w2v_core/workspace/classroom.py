"""Serving a class: the access code, and whose workspace a browser gets.

A visitor's browser holds a random token, which names their workspace, and a signature of it. The signature depends on
the access code, so a new code makes everyone join again, and keeps what they had.

Leaving ends that signature, in every browser that has it. A return code leads to the workspace at any time.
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
from filelock import FileLock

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
        token = self._token_that_stayed(cookie or "")
        if _same(_plain(typed), self.host_code):
            return self._signed(_HOST + (token or ""))  # so that they can be that visitor again
        if not _same(_plain(typed), self.code):
            return None
        if _plain(return_code):
            departure = self._departure(return_code)
            return self._signed(departure.token) if departure and not departure.token.startswith(_HOST) else None
        if not token:
            if len(subfolders(self.host.visitors)) >= MOST_VISITORS:
                raise UserError(f"This server has its {MOST_VISITORS} visitors already. Ask the host to make room.")
            token = secrets.token_hex(16)
            self._folder(token).mkdir(parents=True)
        return self._signed(token)

    def return_code(self, cookie: str) -> str | None:
        """It works from now on, whether or not the visitor leaves. The host needs none."""
        token = cookie.partition(".")[0]
        if token.startswith(_HOST):
            return None
        with self._departures_lock():
            self._record_departures(token, self._times_left(token))
        return self._return_code(token)

    @staticmethod
    def same_visitor(first: str, second: str) -> bool:
        """Whether two cookies lead to one visitor's work, under any code and also by way of the host's."""
        tokens = [cookie.partition(".")[0].removeprefix(_HOST) for cookie in (first, second)]
        return first == second or (bool(tokens[0]) and tokens[0] == tokens[1])

    def leave(self, cookie: str) -> None:
        token = cookie.partition(".")[0]
        with self._departures_lock():
            self._record_departures(token, self._times_left(token) + 1)

    def workspace_for(self, cookie: str | None) -> Workspace | None:
        token, signature, _ = _fields(cookie or "")
        if not _same(signature, self._signature(token)):
            return None
        return self.host if token.startswith(_HOST) else Workspace(self._folder(token), self.host)

    def mark_of(self, cookie: str | None) -> str:
        """Tells whose a cookie is, and opens nothing, so a page may know it. Empty if the cookie is not valid."""
        workspace = self.workspace_for(cookie)
        return _letters(self.secret, f"mark {workspace.root.name}", 16) if workspace else ""

    def _token_that_stayed(self, cookie: str) -> str | None:
        """The visitor of a cookie under any access code, unless they have left since it was made."""
        signed_token, _, stay = _fields(cookie)
        token = signed_token.removeprefix(_HOST)
        if not (re.fullmatch("[0-9a-f]{32}", token) and self._folder(token).exists()):
            return None
        is_current = signed_token == token and self.workspace_for(cookie) is not None
        return token if is_current or _same(stay, self._stay(token)) else None

    def _signed(self, token: str) -> str:
        stay = self._stay(token.removeprefix(_HOST))
        return ".".join(filter(None, [token, self._signature(token), stay]))

    def _signature(self, token: str) -> str:
        text = f"{token} {self.code}" + (f" {times}" if (times := self._times_left(token)) else "")
        return _digest(self.secret, text).hex()

    def _stay(self, token: str) -> str:
        """Names the time since a visitor last left, whatever the access code. Empty until they first leave."""
        times = self._times_left(token)
        return _letters(self.secret, f"stay {token} {times}", 16) if times else ""

    def _departures_lock(self) -> FileLock:
        (self.host.visitors / ".left").mkdir(parents=True, exist_ok=True)
        return FileLock(self.host.visitors / ".left" / "lock")

    def _record_departures(self, token: str, times: int) -> None:
        write_json(self._departure_file(self._return_code(token)), msgspec.to_builtins(_Departure(token, times)))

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


def _fields(cookie: str) -> tuple[str, str, str]:
    """Its token, its signature and its stay."""
    token, signature, stay = [*cookie.split(".", 2), "", ""][:3]
    return token, signature, stay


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
