"""The one training loop, for every engine."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from w2v_core.training.checkpoint import Checkpoint, Position
from w2v_core.training.devices import first_line
from w2v_core.training.engine import Engine
from w2v_core.training.graph_engine import GraphEngine
from w2v_core.training.memory import aligned_zeros
from w2v_core.training.plan import Plan
from w2v_core.training.progress import DivergedError, Progress
from w2v_core.training.sampling import Sampler
from w2v_core.training.settings import Device, EngineKind, Init, Schedule, Settings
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
        self,
        plan: Plan,
        warm_start: WarmStart | None = None,
        on_note: Callable[[str], None] = lambda note: None,
        *,
        graph: bool = False,
    ) -> None:
        """`graph` says that this GPU has been proved to replay one."""
        self.plan = plan
        self._settings = settings = plan.settings
        self._sampler = Sampler(plan)
        self._engine = self._new_engine(warm_start, graph, on_note)
        self._engine.prepare(on_note)
        self._held_out = self._held_out_tiles()
        self._epoch_tokens = int(plan.lengths[plan.trained].sum())

        self._position = Position()
        self._block_random: Tensor | None = None  # the generator's state when the current block began
        self._seconds = 0.0  # of training, at the last report
        self._reported_epoch: float | None = None  # the last report's place in the run; a checkpoint doesn't hold it
        self._reported_at = 0.0  # and its time on the clock
        self._epoch_loss = _Mean()  # up to the last report
        # Read back only for a report. In doubles, the epoch's mean doesn't depend on when that is; MPS has none.
        exact = torch.float32 if settings.device is Device.MPS else torch.float64
        self._unreported = torch.zeros(2, dtype=exact, device=self._sampler.device)

    def run(self) -> Iterator[Progress]:
        """Train, reporting at least once a second. At every report the tables are usable, and so is a checkpoint."""
        self._reported_at = time.perf_counter()
        if self._position == Position():
            yield self._report(0)
        for epoch in range(self._position.epoch, self._settings.epochs):
            blocks = self._blocks(epoch)
            if self._block_random is not None:  # resuming, within this epoch
                self._sampler.generator.set_state(self._block_random)

            for block in range(self._position.block, len(blocks)):
                documents, start, end = blocks[block]
                rates = self._rate(epoch + start), self._rate(epoch + end)
                self._block_random = self._sampler.generator.get_state()
                for steps, share, totals in self._engine.learn(documents, rates, skip=self._position.step):
                    self._position = Position(epoch, block, steps)
                    self._unreported += totals
                    done = start + share * (end - start)
                    if self._report_is_due(epoch, done):
                        yield self._report(epoch + done)
                self._position = Position(epoch, block + 1)

            report = self._report(epoch + 1, ends_epoch=True)
            self._position, self._block_random, self._epoch_loss = Position(epoch + 1), None, _Mean()
            yield report

    def checkpoint(self) -> Checkpoint:
        """At a report. On a CPU it holds the live tables, so save it before training goes on."""
        tensors = {name: tensor.detach().cpu().numpy() for name, tensor in self._engine.state().items()}
        random = None if self._block_random is None else self._block_random.numpy()
        return Checkpoint(self._position, self._seconds, astuple(self._epoch_loss), random, tensors)

    def restore(self, checkpoint: Checkpoint) -> None:
        self._engine.restore({name: torch.from_numpy(array) for name, array in checkpoint.tensors.items()})
        self._position, self._seconds = checkpoint.position, checkpoint.seconds
        self._epoch_loss = _Mean(*checkpoint.epoch_loss)
        self._block_random = None if checkpoint.random is None else torch.from_numpy(checkpoint.random)

    def inputs(self, rows: int | None = None) -> NDArray[np.float32]:
        """The word vectors as they stand, or the first few. On a CPU this is the live table, not a copy."""
        return self._engine.inputs[:rows].cpu().numpy()

    def outputs(self) -> NDArray[np.float32]:
        return self._engine.outputs.cpu().numpy()

    def check_finite(self) -> None:
        if not all(table.norm(dim=1).isfinite().all() for table in (self._engine.inputs, self._engine.outputs)):
            raise DivergedError(self._settings.lr)

    def _new_engine(self, warm_start: WarmStart | None, graph: bool, on_note: Callable[[str], None]) -> Engine:
        settings = self._settings
        if graph and settings.engine is EngineKind.TORCH:
            try:
                return GraphEngine(*self._starting_tables(warm_start), settings, self._sampler)
            except RuntimeError as error:
                on_note(f"The step could not be recorded as a graph ({first_line(error)}), so it runs plainly.")
        return _engine_type(settings)(*self._starting_tables(warm_start), settings, self._sampler)

    def _report_is_due(self, epoch: int, done: float) -> bool:
        """`done` is the share of the epoch. Its end has a report of its own."""
        epochs, position = self._settings.epochs, epoch + done
        if self._reported_epoch is None:  # just resumed: a report now would give the noisy loss of one step
            self._reported_epoch = position
        gap = min(epochs / _FEWEST_REPORTS, _EARLY_REPORTS * (position + _FIRST_REPORT * epochs))
        late = time.perf_counter() - self._reported_at >= _REPORT_SECONDS
        return (done < 0.98 and position - self._reported_epoch >= gap) or (done < 1 and late)

    def _report(self, epoch: float, *, ends_epoch: bool = False) -> Progress:
        loss, examples = self._unreported.tolist()
        self._unreported.zero_()
        if not math.isfinite(loss):
            raise DivergedError(self._settings.lr)
        held_out_loss, now = self._held_out_loss(), time.perf_counter()
        self._seconds += now - self._reported_at
        self._reported_epoch, self._reported_at = epoch, now
        return Progress(
            epoch=epoch,
            share=epoch / self._settings.epochs,
            seconds=self._seconds,
            words_per_second=epoch * self._epoch_tokens / self._seconds,
            loss=_Mean(loss, examples).value,
            held_out_loss=held_out_loss,
            ends_epoch=ends_epoch,
            epoch_loss=self._epoch_loss.add(loss, examples).value,
        )

    def _blocks(self, epoch: int) -> list[tuple[NDArray[np.int64], float, float]]:
        """The documents in this epoch's order, a block at a time. Also seeds the epoch's random draws."""
        random = np.random.default_rng([self._settings.seed, epoch])
        self._sampler.generator.manual_seed(int(random.integers(2**63)))
        return list(self.plan.split(random.permutation(self.plan.trained), self._engine.block_tokens))

    def _rate(self, position: float) -> float:
        left = 1 - position / self._settings.epochs if self._settings.schedule is Schedule.LINEAR else 1
        return self._settings.lr * left

    def _starting_tables(self, warm_start: WarmStart | None) -> tuple[Tensor, Tensor]:
        generator = torch.Generator().manual_seed(self._settings.seed)
        inputs, outputs = (
            torch.from_numpy(aligned_zeros((len(self.plan.vocabulary), self._settings.dim))) for _ in range(2)
        )
        if self._settings.init is Init.UNIFORM:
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
    if settings.engine is EngineKind.FUSED:
        from w2v_core.training.fused.engine import FusedEngine  # Numba takes a moment to load

        return FusedEngine
    return TextbookEngine if settings.engine is EngineKind.TEXTBOOK else TorchEngine
