"""All that a run needs to go on as if it had never stopped."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Position(NamedTuple):
    epoch: int = 0
    block: int = 0  # of text, within the epoch
    step: int = 0  # taken within the block


@dataclass(frozen=True)
class Checkpoint:
    position: Position
    seconds: float
    epoch_loss: tuple[float, ...]  # summed over the epoch so far, and the number of examples
    random: NDArray[np.uint8] | None  # the generator's state when the block began; None between epochs
    tensors: dict[str, NDArray[Any]]  # the two tables, and any optimiser's moments
