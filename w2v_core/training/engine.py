"""What the loop asks of an engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np
from torch import Tensor

from w2v_core.training.sampling import Block, Sampler
from w2v_core.training.settings import Settings


class Engine(ABC):
    """Changes the two tables in place."""

    def __init__(self, inputs: Tensor, outputs: Tensor, settings: Settings, sampler: Sampler) -> None:
        self.inputs = inputs
        self.outputs = outputs
        self.settings = settings
        self.sampler = sampler

    @abstractmethod
    def learn(self, block: Block, rates: tuple[float, float]) -> Iterator[tuple[float, Tensor]]:
        """Train on a block while the learning rate moves from the first of `rates` to the second.

        Every so often, yield the share of the block that is done, and the summed loss and the number of examples
        since the last yield.
        """


def steps(items: int, per_step: int, rates: tuple[float, float]) -> Iterator[tuple[slice, float, float]]:
    """For each step: its items, its learning rate, and the share done after it."""
    count = -(-items // per_step)
    for step, rate in enumerate(np.linspace(*rates, count, endpoint=False).tolist()):
        yield slice(step * per_step, (step + 1) * per_step), rate, (step + 1) / count
