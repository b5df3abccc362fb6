"""The one training loop, for every engine."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from w2v_core.errors import DivergedError
from w2v_core.training.engine import Engine
from w2v_core.training.graph_engine import GraphEngine
from w2v_core.training.memory import aligned_zeros
from w2v_core.training.plan import Plan
from w2v_core.training.progress import Progress, State
from w2v_core.training.sampling import Sampler
from w2v_core.training.settings import Settings
from w2v_core.training.textbook import TextbookEngine
from w2v_core.training.tiles import Tiles, cut
from w2v_core.training.torch_engine import TorchEngine

WarmStart = tuple[NDArray[np.intp], NDArray[np.float32]]  # some rows of the input table, and their vectors

_FEWEST_REPORTS = 50  # so that a run of seconds still draws a curve
_EARLY_REPORTS = 0.3  # of the run so far: most of the change comes at the start
_FIRST_REPORT = 0.001
_REPORT_SECONDS = 1.0


@dataclass
class _Mean:
    """Sums in Python's doubles, so that a long run's mean stays exact."""

    loss: float = 0.0
    examples: float = 0.0

    def add(self, loss: float, examples: float) -> "_Mean":
        self.loss += loss
        self.examples += examples
        return self

    @property
    def value(self) -> float | None:
        return self.loss / self.examples if self.examples else None


class Trainer:
    def __init__(
        self, plan: Plan, warm_start: WarmStart | None = None, on_note: Callable[[str], None] = lambda note: None
    ) -> None:
        self.plan = plan
        self._settings = settings = plan.settings
        self._sampler = Sampler(plan)
        self._engine = _engine_type(settings)(*self._starting_tables(warm_start), settings, self._sampler)
        self._engine.prepare(on_note)
        self._held_out = self._held_out_tiles()
        self._epoch_tokens = int(plan.lengths[plan.trained].sum())

    def inputs(self, rows: int | None = None) -> NDArray[np.float32]:
        """The word vectors as they stand, or the first few. On a CPU this is the live table, not a copy."""
        return self._engine.inputs[:rows].cpu().numpy()

    def outputs(self) -> NDArray[np.float32]:
        return self._engine.outputs.cpu().numpy()

    def check_finite(self) -> None:
        if not all(table.norm(dim=1).isfinite().all() for table in (self._engine.inputs, self._engine.outputs)):
            raise DivergedError(self._settings.lr)

    def run(
        self, resumed: State | None = None, keep: Callable[[Callable[[], State]], None] = lambda state: None
    ) -> Iterator[Progress]:
        """Train, reporting at least once a second. The tables are usable at every report.

        Between blocks of text, `keep` is offered the state from which a later run could be `resumed`.
        """
        first_epoch, first_block, seconds, *sums = [0, 0, 0, 0, 0] if resumed is None else resumed["place"].tolist()
        reported_at = time.perf_counter()
        started, epochs, epoch_mean = reported_at - seconds, self._settings.epochs, _Mean(*sums)
        # Read back only for a report. In doubles, the epoch's mean doesn't depend on when that is; MPS has none.
        exact = torch.float32 if self._settings.device == "mps" else torch.float64
        pending = torch.zeros(2, dtype=exact, device=self._sampler.device)

        def state(epoch: int, block: int) -> State:
            so_far = replace(epoch_mean).add(*pending.tolist())
            tensors = self._engine.state() | {"random": self._sampler.generator.get_state()}
            place = np.array([epoch, block, time.perf_counter() - started, so_far.loss, so_far.examples])
            return {name: tensor.detach().cpu().numpy() for name, tensor in tensors.items()} | {"place": place}

        def report(position: float, *, ends_epoch: bool = False) -> Progress:
            nonlocal reported_at
            loss, examples = pending.tolist()
            pending.zero_()
            if not math.isfinite(loss):
                raise DivergedError(self._settings.lr)
            held_out_loss = self._held_out_loss()
            reported_at = time.perf_counter()
            seconds = reported_at - started
            return Progress(
                epoch=position,
                share=position / epochs,
                seconds=seconds,
                words_per_second=position * self._epoch_tokens / seconds,
                loss=_Mean(loss, examples).value,
                held_out_loss=held_out_loss,
                ends_epoch=ends_epoch,
                epoch_loss=epoch_mean.add(loss, examples).value,
            )

        if resumed is None:
            yield report(0)
        else:
            self._engine.restore({name: torch.from_numpy(array) for name, array in resumed.items()})
        for epoch in range(int(first_epoch), epochs):
            reported = None
            for block, (documents, start, end) in islice(enumerate(self._blocks(epoch)), int(first_block), None):
                if resumed is None:
                    keep(partial(state, epoch, block))
                else:
                    self._sampler.generator.set_state(torch.from_numpy(resumed["random"]))
                    resumed, first_block = None, 0
                reported = start if reported is None else reported
                for share, totals in self._engine.learn(
                    documents, (self._rate(epoch + start), self._rate(epoch + end))
                ):
                    pending += totals
                    done = start + share * (end - start)
                    gap = min(epochs / _FEWEST_REPORTS, _EARLY_REPORTS * (epoch + done + _FIRST_REPORT * epochs))
                    late = time.perf_counter() - reported_at >= _REPORT_SECONDS
                    if (done < 0.98 and done - reported >= gap) or (done < 1 and late):
                        reported = done
                        yield report(epoch + done)
            yield report(epoch + 1, ends_epoch=True)
            epoch_mean = _Mean()

    def _blocks(self, epoch: int) -> list[tuple[NDArray[np.int64], float, float]]:
        """The documents in this epoch's order, a block at a time. Also seeds the epoch's random draws."""
        random = np.random.default_rng([self._settings.seed, epoch])
        self._sampler.generator.manual_seed(int(random.integers(2**63)))
        return list(self.plan.split(random.permutation(self.plan.trained), self._engine.block_tokens))

    def _rate(self, position: float) -> float:
        left = 1 - position / self._settings.epochs if self._settings.schedule == "linear" else 1
        return self._settings.lr * left

    def _starting_tables(self, warm_start: WarmStart | None) -> tuple[Tensor, Tensor]:
        generator = torch.Generator().manual_seed(self._settings.seed)
        inputs, outputs = (
            torch.from_numpy(aligned_zeros((len(self.plan.vocabulary), self._settings.dim))) for _ in range(2)
        )
        if self._settings.init == "uniform":
            inputs.uniform_(-1, 1, generator=generator)
            outputs.uniform_(-1, 1, generator=generator)
        else:
            inputs.uniform_(-1 / self._settings.dim, 1 / self._settings.dim, generator=generator)
        if warm_start is not None:
            rows, vectors = warm_start
            inputs.numpy()[rows] = vectors
        return inputs.to(self._sampler.device), outputs.to(self._sampler.device)

    def _held_out_tiles(self) -> Tiles | None:
        """Subsampled once, with fixed noise words, so that only the tables change between reports."""
        if not len(self.plan.held_out):
            return None
        self._sampler.generator.manual_seed(0)
        return cut(self._sampler.block(self.plan.held_out), self._settings, self._sampler)

    def _held_out_loss(self) -> float | None:
        if self._held_out is None:
            return None
        return _Mean(*self._engine.totals(self._held_out).tolist()).value


def _engine_type(settings: Settings) -> type[Engine]:
    if settings.engine == "fused":
        from w2v_core.training.fused.engine import FusedEngine  # Numba takes a moment to load

        return FusedEngine
    if settings.engine == "textbook":
        return TextbookEngine
    return GraphEngine if settings.device == "cuda" else TorchEngine
