"""The PyTorch step on CUDA, recorded once as a graph. A step is then one launch where it was about fifty."""

from collections.abc import Callable

import torch
from torch import Tensor

from w2v_core.training.sampling import Sampler
from w2v_core.training.settings import CENTRES, Settings
from w2v_core.training.tiles import Tiles
from w2v_core.training.torch_engine import TorchEngine

_WARM_UP_STEPS = 3


class GraphEngine(TorchEngine):
    """A graph reads and writes fixed addresses, so each batch and its rate are copied to the same tensors."""

    def __init__(self, inputs: Tensor, outputs: Tensor, settings: Settings, sampler: Sampler) -> None:
        super().__init__(inputs, outputs, settings, sampler)
        count = self.most_tiles
        places = CENTRES + 2 * settings.window
        shapes = [(count, places), (count, places), (count, settings.shared_negatives)]
        self._tiles = Tiles(*(inputs.new_zeros(shape, dtype=torch.int32) for shape in shapes))
        self._rate = inputs.new_zeros(())  # zero, so that warming up moves nothing
        self._totals = inputs.new_zeros(2)
        self._replay = record(lambda: self._totals.copy_(TorchEngine.step(self, self._tiles, self._rate)))

    def step(self, tiles: Tiles, rate: float | Tensor) -> Tensor:
        if len(tiles) != len(self._tiles):  # a block's last batch
            return super().step(tiles, rate)
        self._tiles.words.copy_(tiles.words)
        self._tiles.documents.copy_(tiles.documents)
        self._tiles.negatives.copy_(tiles.negatives)
        self._rate.fill_(rate)
        self._replay()
        return self._totals.clone()


def record(work: Callable[[], object]) -> Callable[[], object]:
    """Returns what replays it."""
    stream = torch.cuda.Stream()  # PyTorch asks for the warm-up on a side stream
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(_WARM_UP_STEPS):
            work()
    torch.cuda.current_stream().wait_stream(stream)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        work()
    return graph.replay
