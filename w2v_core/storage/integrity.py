"""Noticing that stored files have changed: lost, cut short, or altered in one byte."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import file_digest
from pathlib import Path

import msgspec
from xxhash import xxh3_64, xxh3_64_hexdigest

from w2v_core.storage.files import read_json, staged_file, write_json
from w2v_core.storage.migrations import FORMAT_1_MANIFEST, migrated_manifest


class _Listed(msgspec.Struct):
    size: int
    checksum: str | None


class _Verdict(msgspec.Struct):
    stamp: str
    sound: bool


_Manifest = dict[str, _Listed]
_UNREADABLE = (OSError, ValueError, AttributeError)

_verified: dict[str, bool] = {}  # by stamp: what this process has read for itself


@dataclass(frozen=True)
class Seal:
    """A manifest of files in a folder that should never change, and the last verdict on them.

    A verdict holds for as long as the files keep their *stamp*: their sizes and the times of their last changes.
    """

    folder: Path
    name: str = "manifest"

    def make(self, names: Iterable[str] | None = None) -> None:
        """Of the named files, or of all."""
        present = sorted(path for path in self.folder.glob("[!.]*") if path.stem != self.name)
        paths = present if names is None else [self.folder / name for name in names]
        manifest = {path.name: _Listed(path.stat().st_size, _checksum(path)) for path in paths}
        write_json(self._path, msgspec.to_builtins(manifest))
        self._remember(self._stamp(manifest), sound=True)

    def looks_intact(self) -> bool:
        """Quick: it reads the files only if they were touched since the last verdict."""
        try:
            manifest = self._manifest()
            stamp = self._stamp(manifest)
            with suppress(*_UNREADABLE):
                if (verdict := msgspec.convert(read_json(self._verdict_path), _Verdict)).stamp == stamp:
                    return verdict.sound
        except _UNREADABLE:
            return False
        return self.verify() if self.checksum() else True

    def verify(self, plausible: Callable[[], bool] = lambda: False) -> bool:
        """Reads every byte, once in a process. Files with no checksums get them now, if they are `plausible`."""
        try:
            manifest = self._manifest()
            if (stamp := self._stamp(manifest)) in _verified:
                return _verified[stamp]
            if self.checksum():
                sound = all(_checksum(self.folder / name) == one.checksum for name, one in manifest.items())
            elif sound := bool(manifest) and _holds(plausible):
                with suppress(OSError):  # a full or read-only disk
                    self.make(manifest)
        except _UNREADABLE:
            return False
        self._remember(stamp, sound=sound)
        return sound

    def mark_damaged(self) -> None:
        """For damage that a reader has met. The mark goes when the files are restored."""
        with suppress(*_UNREADABLE):
            self._remember(self._stamp(self._manifest()), sound=False)

    def checksum(self, *names: str) -> str | None:
        """One for the named files, or for all. None if theirs were never taken."""
        manifest = self._manifest()
        checksums = [manifest[name].checksum for name in names or manifest]
        return xxh3_64_hexdigest(" ".join(map(str, checksums)).encode()) if checksums and all(checksums) else None

    def stamp(self) -> str:
        return self._stamp(self._manifest())

    @property
    def _path(self) -> Path:
        return self.folder / f"{self.name}.json"

    @property
    def _verdict_path(self) -> Path:
        return self.folder / f"{self.name}.verdict"

    def _manifest(self) -> _Manifest:
        if self.name == "manifest" and not self._path.exists():
            return msgspec.convert(migrated_manifest(read_json(self.folder / FORMAT_1_MANIFEST)), _Manifest)
        return msgspec.convert(read_json(self._path), _Manifest)

    def _stamp(self, manifest: _Manifest) -> str:
        stats = {name: os.stat(self.folder / name) for name in manifest}
        if any(stats[name].st_size != listed.size for name, listed in manifest.items()):
            raise ValueError(self.folder)
        times = [(name, one.st_ino, one.st_size, one.st_mtime_ns, one.st_ctime_ns) for name, one in stats.items()]
        return xxh3_64_hexdigest(repr(times).encode())

    def _remember(self, stamp: str, *, sound: bool) -> None:
        _verified[stamp] = sound
        verdict = msgspec.json.encode(_Verdict(stamp, sound))
        with suppress(OSError):
            if not self._verdict_path.exists() or self._verdict_path.read_bytes() != verdict:
                self._verdict_path.write_bytes(verdict)  # half of one reads as none


def index_file(path: Path, write: Callable[[Path], object]) -> Path:
    """A file that is derived from others: made at its first use, and again if it is damaged."""
    if not has_index_file(path):
        with staged_file(path) as scratch:
            write(scratch)
        _seal_of(path).make([path.name])
    return path


def has_index_file(path: Path) -> bool:
    return _seal_of(path).verify()


def _seal_of(path: Path) -> Seal:
    return Seal(path.parent, f"{path.name}.manifest")


def _holds(check: Callable[[], bool]) -> bool:
    try:
        return check()
    except Exception:  # each library has its own ways to fail on a damaged file
        return False


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, xxh3_64).hexdigest()
