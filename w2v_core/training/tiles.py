"""Cutting text into tiles: L centre words, the window on each side, and noise words that all L share."""

from dataclasses import dataclass

import torch
from torch import Tensor

from w2v_core.training.sampling import Block, Sampler
from w2v_core.training.settings import CENTRES, Settings

PADDING = -1  # the document of the places before and after the text


@dataclass(frozen=True)
class Tiles:
    words: Tensor  # (tiles, window + L + window)
    documents: Tensor  # the same shape
    negatives: Tensor  # (tiles, K)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, which: slice) -> "Tiles":
        return Tiles(self.words[which], self.documents[which], self.negatives[which])

    def to(self, device: torch.device) -> "Tiles":
        return Tiles(self.words.to(device), self.documents.to(device), self.negatives.to(device))


def padded(values: Tensor, before: int, after: int, padding: int) -> Tensor:
    """Not by `F.pad`: on some versions of macOS, that returns zeros for a long tensor."""
    return torch.cat([values.new_full((before,), padding), values, values.new_full((after,), padding)])


def cut(block: Block, settings: Settings, sampler: Sampler) -> Tiles:
    """Shuffled tiles in which each token of the block is a centre exactly once."""
    count = max(1, -(-len(block.words) // CENTRES))
    margins = (settings.window, settings.window + count * CENTRES - len(block.words))
    order = sampler.shuffled(count)

    def tiled(values: Tensor, padding: int) -> Tensor:
        return padded(values, *margins, padding).unfold(0, CENTRES + 2 * settings.window, CENTRES)[order]

    return Tiles(
        tiled(block.words, 0), tiled(block.documents, PADDING), sampler.noise(count, settings.shared_negatives)
    )


def tiles_per_step(settings: Settings) -> int:
    return -(-settings.batch_size // CENTRES)


def context_weights(distance: Tensor, settings: Settings) -> Tensor:
    """The chance that a word at this distance from the centre counts as context.

    Word2vec shrinks its window at random, which leaves distance d inside with chance (window + 1 - d) / window.
    """
    inside = (distance > 0) & (distance <= settings.window)
    return ((settings.window + 1 - distance) / settings.window).clamp(min=0) ** settings.window_decay * inside


def window_band(settings: Settings) -> Tensor:
    """(L, L + 2 window): how much each place in a tile counts as context for each centre."""
    places = torch.arange(CENTRES + 2 * settings.window) - settings.window
    return context_weights((places - torch.arange(CENTRES)[:, None]).abs(), settings)
