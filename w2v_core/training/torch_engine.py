"""The tile step in PyTorch: the same few operations on CPU, CUDA and MPS, none of which waits for the host."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from w2v_core.training.engine import Advance, Engine, steps
from w2v_core.training.objective import RowGradients
from w2v_core.training.sampling import Sampler
from w2v_core.training.settings import Architecture, Settings
from w2v_core.training.tiles import Tiles, cut, tiles_per_step, window_band

# The furthest that one row moves in one step. A frequent word collects hundreds of updates in a batch, all
# computed from its old place; without this limit their sum overshoots and the tables end as NaN.
MAX_MOVE = 0.4
_WHOLE_TABLE = 1.4  # five passes over the table then stand in for seven over the batch


def input_boost(settings: Settings) -> float:
    """What the input table's learning rate is multiplied by.

    CBOW's true gradient divides the error among the contexts that it averages. Like word2vec.c, give
    each context the whole of it.
    """
    return float(window_band(settings)[0].sum()) if settings.architecture is Architecture.CBOW else 1


class TorchEngine(Engine):
    def __init__(self, inputs: Tensor, outputs: Tensor, settings: Settings, sampler: Sampler) -> None:
        super().__init__(inputs, outputs, settings, sampler)
        self._places = torch.zeros(len(inputs), dtype=torch.int64, device=inputs.device)
        self._input_boost = input_boost(settings)

    def learn(self, documents: NDArray[np.int64], rates: tuple[float, float], skip: int = 0) -> Iterator[Advance]:
        tiles = cut(self.sampler.block(documents), self.settings, self.sampler)
        for taken, (batch, rate, done) in enumerate(steps(len(tiles), tiles_per_step(self.settings), rates), start=1):
            if taken > skip:
                yield Advance(taken, done, self.step(tiles[batch], rate))

    def step(self, tiles: Tiles, rate: float | Tensor) -> Tensor:
        to_inputs, to_outputs, totals = self.objective.gradients(self.inputs, self.outputs, tiles)
        self._descend(self.inputs, to_inputs, rate * self._input_boost)
        self._descend(self.outputs, to_outputs, rate)
        return totals

    def _descend(self, table: Tensor, gradients: RowGradients, rate: float | Tensor) -> None:
        """Sum each row's gradients, and move the row against that sum by at most MAX_MOVE."""
        rows = gradients.rows.long()
        if len(table) <= _WHOLE_TABLE * len(rows):  # as at a GPU's batch size: its sums take less room than the batch's
            sums = torch.zeros_like(table).index_add_(0, rows, gradients.values)
            table.addcmul_(sums, (MAX_MOVE / sums.norm(dim=1, keepdim=True)).clamp(max=rate), value=-1)
            return
        # One of a row's places in the batch, no matter which, collects its sum; the others stay zero.
        # `unique` would do too, but the host would have to wait for the size of its result.
        self._places.scatter_(0, rows, torch.arange(len(rows), device=rows.device))
        sums = torch.zeros_like(gradients.values).index_add_(0, self._places.index_select(0, rows), gradients.values)
        scale = (MAX_MOVE / sums.norm(dim=1, keepdim=True)).clamp(max=rate)
        table.index_add_(0, rows, sums.mul_(-scale))
