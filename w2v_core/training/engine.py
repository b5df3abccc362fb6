"""What the loop asks of an engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from w2v_core.training.objective import Objective
from w2v_core.training.sampling import Sampler
from w2v_core.training.settings import CENTRES, Device, Settings
from w2v_core.training.tiles import Tiles, tiles_per_step


class Advance(NamedTuple):
    """How far an engine is through a block of text."""

    steps: int  # taken in this block
    share: float  # of the block
    totals: Tensor  # the summed loss and the number of examples, since the last advance


class Engine(ABC):
    """Changes the two tables in place."""

    def __init__(self, inputs: Tensor, outputs: Tensor, settings: Settings, sampler: Sampler) -> None:
        self.inputs = inputs
        self.outputs = outputs
        self.settings = settings
        self.sampler = sampler
        self.objective = Objective(settings, inputs.device)

    @property
    def block_tokens(self) -> int:
        """About how much text to hand to `learn`. It is sampled at once, so this bounds the memory."""
        return max(1 << 19 if self.settings.device is Device.CPU else 1 << 23, 8 * self.settings.batch_size)

    @property
    def most_tiles(self) -> int:
        """In one step. A batch may be set larger than the whole corpus."""
        return min(tiles_per_step(self.settings), self.sampler.plan.corpus.tokens // CENTRES + 1)

    def prepare(self, on_note: Callable[[str], None]) -> None:  # noqa: B027 (most engines have nothing to do)
        """Do any one-off work now, off the run's clock, and say so if it is slow."""

    def state(self) -> dict[str, Tensor]:
        """The live tensors that the next step depends on."""
        return {"inputs": self.inputs, "outputs": self.outputs}

    def restore(self, state: dict[str, Tensor]) -> None:
        self.inputs.copy_(state["inputs"])
        self.outputs.copy_(state["outputs"])

    def totals(self, tiles: Tiles) -> Tensor:
        """The summed loss and the number of examples, without learning from them."""
        return self.objective.totals(self.inputs, self.outputs, tiles)

    @abstractmethod
    def learn(self, documents: NDArray[np.int64], rates: tuple[float, float], skip: int = 0) -> Iterator[Advance]:
        """Train on some documents while the learning rate moves from the first of `rates` to the second.

        The first `skip` steps were taken before a checkpoint. They still draw their random numbers.
        """


def steps(items: int, per_step: int, rates: tuple[float, float]) -> Iterator[tuple[slice, float, float]]:
    """For each step: its items, its learning rate, and the share done after it."""
    count = -(-items // per_step)
    for step, rate in enumerate(np.linspace(*rates, count, endpoint=False).tolist()):
        yield slice(step * per_step, (step + 1) * per_step), rate, (step + 1) / count
