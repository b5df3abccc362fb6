"""Doing what a button says just once, however it was clicked."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from w2v_core.ui import keys

_T = TypeVar("_T")

DOUBLE_CLICK_SECONDS = 1.0

_clicked_at: ContextVar[float] = ContextVar("clicked_at")


@dataclass
class _Last:
    # A second click starts the script again in another thread, while the first may still be at work.
    lock: threading.Lock = field(default_factory=threading.Lock)
    ended: float = float("-inf")
    result: Any = None


@contextmanager
def click_timed() -> Iterator[None]:
    """Around a page's script, which on a busy machine may take over a second to reach the button that was clicked."""
    token = _clicked_at.set(time.monotonic())
    try:
        yield
    finally:
        _clicked_at.reset(token)


def button(label: str, target: str = "", **options: Any) -> bool:
    """Streamlit's button. Where a page has one for each of several things, the `target` says which this one is for.

    A click that was meant for one then never reaches another that has taken its place.
    """
    return st.button(label, key=keys.clickable("button", f"{label} {target}"), **options)


def once(action: str, work: Callable[[], _T]) -> _T:
    """A repeat of this `action` during the work, or a moment after it, gets the same result and does nothing.

    That holds whatever the repeat is aimed at, since the page may have put the next item under the pointer by then.
    `work` must not call Streamlit, which would cut it short when the second click arrives.
    """
    last: _Last = st.session_state.setdefault("actions", {}).setdefault(action, _Last())
    with last.lock:
        if _clicked_at.get(time.monotonic()) - last.ended > DOUBLE_CLICK_SECONDS:
            last.result = work()
            last.ended = time.monotonic()
        result: _T = last.result
        return result
