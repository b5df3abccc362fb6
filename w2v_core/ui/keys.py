"""The keys of a page's elements. Streamlit fails if two share one, on one page or on pages that follow each other.

There are two kinds of key, which can't meet. A *choice* of the visitor's has a plain name, as in the URL: see `state`.
Every other element gets its key here. That has a colon in it, and a number if the same one was drawn before.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, field


@dataclass
class _Drawn:
    """What one run of a page has drawn so far."""

    counts: Counter[str] = field(default_factory=Counter)
    subject: str = ""


_drawn: ContextVar[_Drawn | None] = ContextVar("drawn", default=None)


@contextmanager
def page_run(so_far: _Drawn | None = None) -> Iterator[None]:
    token = _drawn.set(so_far or _Drawn())
    try:
        yield
    finally:
        _drawn.reset(token)


def in_fragment(draw: Callable[[], object], after_running_alone: Callable[[], object]) -> Callable[[], None]:
    """Wrap a part of the page that Streamlit may run alone, so that it gets the same keys as it does with the rest."""
    before = deepcopy(_drawn.get())

    def draw_with_keys() -> None:
        if _drawn.get() is not None:
            draw()
            return
        with page_run(deepcopy(before)):
            draw()
            after_running_alone()

    return draw_with_keys


def about(model_id: str) -> None:
    """What can be clicked from here on is about this model too.

    Another tab may delete a model, and the page then shows another. A click that was meant for the first is dropped.
    """
    _current().subject += model_id


def unique(kind: str, name: str) -> str:
    """A style sheet finds the first of these by the class `st-key-KIND-NAME`."""
    key, counts = f"{kind}:{name}", _current().counts
    counts[key] += 1
    return key if counts[key] == 1 else f"{key}:{counts[key]}"


def clickable(kind: str, name: str) -> str:
    return unique(kind, f"{name}:{_current().subject}")


def box(name: str) -> str:
    """For a container that the style sheet knows."""
    return unique("box", name)


def _current() -> _Drawn:
    drawn = _drawn.get()
    assert drawn is not None, "A fragment must be wrapped by keys.in_fragment."
    return drawn
