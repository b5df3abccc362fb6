"""Everything random in training, drawn on the device: subsampled text and noise words."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from w2v_core.training.plan import Plan
from w2v_core.training.settings import Device


@dataclass(frozen=True)
class Block:
    """Some documents after subsampling, end to end."""

    words: Tensor  # (tokens,) rows of the tables
    documents: Tensor  # (tokens,) which document each token is from


def torch_device(device: Device) -> torch.device:
    return torch.device(device)


class Sampler:
    def __init__(self, plan: Plan) -> None:
        self.device = torch_device(plan.settings.device)
        self.generator = torch.Generator(self.device)
        self.plan = plan
        vocabulary = plan.vocabulary
        self._ids = self._send(plan.corpus.ids)
        self.rows = self._send(vocabulary.by_corpus_id(np.arange(len(vocabulary), dtype=np.int32)))
        self.keep = self._send(plan.keep_chances.astype(np.float32))
        self.stay, self.alias = map(self._send, alias_table(vocabulary.counts**plan.settings.noise_exponent))

    def block(self, documents: NDArray[np.int64]) -> Block:
        """Subsample the documents afresh. The host waits here, once, to learn how many tokens are left."""
        lengths = self.plan.lengths[documents]
        total = int(lengths.sum())
        shift = self._send(self.plan.offsets[documents] - (lengths.cumsum() - lengths))
        document = torch.repeat_interleave(self._send(lengths.astype(np.int32)), output_size=total)
        ids = self._ids.index_select(0, shift.index_select(0, document) + torch.arange(total, device=self.device))
        kept = (self.uniform(total) < self.keep.index_select(0, ids)).nonzero().squeeze(1)
        return Block(self.rows.index_select(0, ids.index_select(0, kept)), document.index_select(0, kept))

    def noise(self, rows: int, columns: int) -> Tensor:
        """Words drawn with replacement, in proportion to their counts to the noise exponent."""
        word = torch.randint(
            len(self.stay), (rows * columns,), generator=self.generator, device=self.device, dtype=torch.int32
        )
        stay = self.uniform(len(word)) < self.stay.index_select(0, word)
        return torch.where(stay, word, self.alias.index_select(0, word)).view(rows, columns)

    def uniform(self, size: int) -> Tensor:
        return torch.rand(size, generator=self.generator, device=self.device)

    def shuffled(self, size: int) -> Tensor:
        return torch.randperm(size, generator=self.generator, device=self.device)

    def _send(self, array: NDArray[np.generic]) -> Tensor:
        return torch.from_numpy(array).to(self.device)


def alias_table(weights: NDArray[np.floating]) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """Walker's alias method: pick a word evenly, stay with chance `stay[word]`, else take `alias[word]`.

    A draw then costs two look-ups, where `torch.multinomial` would search the whole distribution.
    """
    stay = (weights * len(weights) / weights.sum()).tolist()
    alias = list(range(len(stay)))
    light = [word for word in alias if stay[word] < 1]
    heavy = [word for word in alias if stay[word] >= 1]
    while light and heavy:
        word, donor = light.pop(), heavy[-1]
        alias[word] = donor
        stay[donor] -= 1 - stay[word]
        if stay[donor] < 1:
            light.append(heavy.pop())
    return np.array(stay, np.float32), np.array(alias, np.int32)
