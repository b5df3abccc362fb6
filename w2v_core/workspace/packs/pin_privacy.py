"""What of a pin may go into a pack. Only what is known to be safe does.

A pin's result goes in if it was made from nothing that the pack leaves out. Its link keeps the choices that its view
is listed with here: a page's URL also holds what was chosen in other views, such as a sentence from the text. A view
that is not listed gives only the pin's note.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from w2v_core.reports.pin import Block, Medium, Pin

LEFT_OUT = Block(
    Medium.MARKDOWN,
    "*This result was made from text or models that are not in the pack. "
    "Its link opens the same view, but without most of its choices, so it may show another result.*",
)


class _View(NamedTuple):
    """Its choices are patterns for the keys of a link. The key "#" stands for the part of a map that was in view."""

    name: str
    page: str
    selected_by: dict[str, str]  # keys of the link, and a pattern for the value of each
    needs_text: bool  # its result holds more than numbers and the models' words
    choices: str = ""  # that are the lab's own options, or were typed for this view
    cell_choices: str = ""  # that the lab may fill in with a title or a column's value


_WEAT_LISTS = r"lists|list_\d_\d"
_FILTER = r"only_\w+"
_CHOSEN_WORDS = "source_of_words|words|stop_words|around|each|listed|method|dots|clusters|second|seed|perplexity2?"
_VIEWS = (
    _View("Train", "train", {"runs": "watch"}, False),
    _View("Map of words", "map", {"show": "words", "colour": "region|frequency"}, False, "#"),
    _View("Map of words", "map", {"show": "words"}, True, "#", "colour"),
    _View("Map of documents", "map", {"show": "documents"}, True, "#", "colour"),
    _View("Map of chosen words", "map", {"show": "chosen"}, False, _CHOSEN_WORDS),
    _View("Replay", "map", {"show": "replay"}, False, "#"),
    _View("Senses", "words", {"about": "senses"}, True, "word|senses"),
    _View("Over time", "words", {"about": "time"}, True, r"word|of|towards|step_\w+", f"over|{_FILTER}"),
    _View("Passages", "words", {"about": "passages"}, True, "word|page", _FILTER),
    _View("Documents", "words", {"about": "documents", "near": "words"}, True, "word|query"),
    _View("Documents", "words", {"about": "documents", "near": "document"}, True, "document", "title"),
    _View(
        "Groups", "groups", {"ask": "use|frequency|bias"}, True, f"names|page|look|{_WEAT_LISTS}", r"by|hold|unit|g\w+"
    ),
    _View("Compare, one word", "compare", {"view": "word"}, False, "word|k|whole"),
    _View("Compare, whole models", "compare", {"view": "models"}, False, "frequent|names|end"),
    _View("Scorecard", "compare", {"view": "scores"}, False),
    _View("Sums", "analogies", {"task": "sum"}, False, "sum|expected|inputs"),
    _View("Odd one out", "analogies", {"task": "odd"}, False, "group"),
    _View("Axes", "analogies", {"task": "axes"}, False, "across|up|placed"),
    _View("Bias (WEAT)", "analogies", {"task": "bias"}, False, _WEAT_LISTS),
    _View("Lesson 1", "learn", {"lesson": "1"}, False, "trio|surprise"),
    _View("Lesson 6", "learn", {"lesson": "6", "question": "coverage|text|transfer"}, True, "sense", "label"),
    _View("Lesson 7", "learn", {"lesson": "7", "vectors": "one|senses|uses"}, True, "ambiguous|use"),
    _View("Lesson 8", "learn", {"lesson": "8", "step": "find|remove|recover"}, False, "direction|leaning"),
)
MODEL_KEYS = ("model", "other", "run", "taught", "more")  # their values are names of models
_WORD_KEYS = ("word", "find")
_SWITCHES = ("rare_words", "hide_names")
_NO_MODEL = "(nothing)"
# What stands in a choice among columns and cells, and is none of them.
_NO_CELL = re.compile(r"[-+.\de]*|is|has|region|document|\(any\)|Row [\d,]+")
_AROUND_A_CELL = re.compile(r"^by | \(\d{4}\)$")  # a colour "by Genre", and a title's year


@dataclass(frozen=True)
class Inside:
    """What the reader of a pack will have."""

    fingerprints: Collection[str]  # of the models that give away nothing more
    text: bool  # the documents that those learned from
    has_word: Callable[[str], bool]  # in the packed model
    has_cell: Callable[[str], bool]  # as the name of a column, or in a cell of the packed rows


def packed_pin(pin: Pin, inside: Inside) -> Pin:
    view = next((view for view in _VIEWS if _shows(pin, view)), None)
    models = [model for model in pin.models if model.fingerprint in inside.fingerprints]
    safe = replace(pin, models=models, query={})
    if view is None:
        return _without_result(safe, pin.page.capitalize() or "the lab")

    query = _link_to_view(pin, view, [model.name for model in models], inside)
    needs_text = view.needs_text or any(block.quotes for block in pin.blocks)
    if len(models) < len(pin.models) or (needs_text and not inside.text):
        return _without_result(replace(safe, query=query), view.name)
    for key, values in pin.query.items():
        is_safe_cell = re.fullmatch(view.cell_choices, key) and all(_is_packed_cell(one, inside) for one in values)
        if is_safe_cell or re.fullmatch(view.choices, key):
            query[key] = values
    return replace(safe, query=query)


def _shows(pin: Pin, view: _View) -> bool:
    return pin.page == view.page and all(
        re.fullmatch(pattern, " ".join(pin.query.get(key, []))) for key, pattern in view.selected_by.items()
    )


def _link_to_view(pin: Pin, view: _View, model_names: list[str], inside: Inside) -> dict[str, list[str]]:
    """The part of its link that is safe even without its result: the view, the models and a word of the model."""

    def is_safe(key: str, value: str) -> bool:
        if key in MODEL_KEYS:
            return value in (*model_names, _NO_MODEL)
        if key in _WORD_KEYS:
            return inside.has_word(value)
        return key in view.selected_by or (key in _SWITCHES and value == "true")

    return {key: values for key, values in pin.query.items() if all(is_safe(key, value) for value in values) and values}


def _is_packed_cell(value: str, inside: Inside) -> bool:
    return bool(_NO_CELL.fullmatch(value)) or inside.has_cell(_AROUND_A_CELL.sub("", value))


def _without_result(pin: Pin, source: str) -> Pin:
    """The title goes too, since it may name a group or a phrase."""
    return replace(pin, title=f"A pin from {source}", blocks=[LEFT_OUT])
