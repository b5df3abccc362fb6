"""A result as it was shown. It holds all that its report needs, so it outlives its models."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

MAX_NOTE = 5000
_LEFT_OUT = "*What stood here has passages or titles from the text, and was left out.*"


class Medium(StrEnum):
    MARKDOWN = "markdown"
    HTML = "html"
    SVG = "svg"
    PNG = "png"  # in base64


class Block(Struct, frozen=True):
    medium: Medium
    content: str
    title: str = ""  # of a figure
    quotes: str | None = None  # the SHA-256 of the text, if it holds passages or titles from one


class PinnedModel(Struct, frozen=True):
    name: str
    fingerprint: str
    methods: str


class Pin(Struct, frozen=True):
    title: Annotated[str, Meta(max_length=1000)]
    note: Annotated[str, Meta(max_length=MAX_NOTE)]
    created: Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\dT[\d:.+]{8,30}$")]
    page: Annotated[str, Meta(pattern=r"^[a-z]{0,20}$")]  # with the `query`, where the app showed it
    query: dict[str, list[str]]
    blocks: list[Block]
    models: list[PinnedModel]

    def quoting_only(self, text: str | None) -> "Pin":
        """Without what it has from any other text than the one with this SHA-256."""
        gap = Block(Medium.MARKDOWN, _LEFT_OUT)
        blocks = [one if one.quotes in (None, text) else gap for one in self.blocks]
        blocks = [one for one, before in zip(blocks, [None, *blocks], strict=False) if not one is before is gap]
        # Its link may hold a title: one that was asked for on Words, or on the map of documents.
        titled = [] if text and gap not in blocks else ["title", *["find"] * (gap in blocks)]
        query = {key: values for key, values in self.query.items() if key not in titled}
        return replace(self, blocks=blocks, query=query)
