"""What a piece of work is handed while it runs."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from w2v_core.training.progress import Progress
from w2v_core.workspace import logs
from w2v_core.workspace.entry import Entry


class CancelledError(Exception):
    """The user asked for the work to end, and it has nothing new to keep."""


class Interrupts:
    """Ctrl-C. While it is `deferred` it is only noted, so that a step or a write is never cut in half."""

    def __init__(self) -> None:
        self.seen, self.deferred = False, True

    @contextmanager
    def caught(self) -> Iterator[None]:
        main = threading.current_thread() is threading.main_thread()
        if not main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, lambda number, frame: self._arrive())
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def _arrive(self) -> None:
        self.seen = True
        if not self.deferred:
            raise KeyboardInterrupt


@dataclass(frozen=True)
class Job:
    entry: Entry
    interrupts: Interrupts
    on_note: Callable[[str], object]
    on_progress: Callable[[Progress], None]

    @property
    def should_stop(self) -> bool:
        return self.interrupts.seen or self.entry.stop_requested()

    def report(self, progress: Progress) -> None:
        """Whoever is waiting for the work may stop it from there."""
        try:
            self.on_progress(progress)
        except KeyboardInterrupt:
            self.interrupts.seen = True

    def show(self, text: str, share: float = 0.0) -> None:
        """On the pages."""
        logs.append(self.entry.folder / "notes.jsonl", [text, share])

    def note(self, text: str, share: float = 0.0) -> None:
        """On the pages, and to whoever is waiting for the work."""
        self.show(text, share)
        self.on_note(text)
