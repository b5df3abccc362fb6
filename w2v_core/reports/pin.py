"""A result as it was shown. It holds all that its report needs, so it outlives its models."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

MAX_NOTE = 5000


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
