"""The engine that drives the compiled step. It moves the two tables into a memory of its own."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
import torch
from numba.core import event
from numpy.typing import NDArray
from torch import Tensor

from w2v_core.training.engine import Advance, Engine
from w2v_core.training.fused.kernel import work
from w2v_core.training.fused.sampling import sample_tiles
from w2v_core.training.fused.shapes import Floats, Job, memory_for, recipe_for, scratch_for
from w2v_core.training.fused.teamwork import Board, new_board
from w2v_core.training.sampling import Sampler
from w2v_core.training.settings import CENTRES, Settings
from w2v_core.training.tiles import Tiles

_NUMBERS_PER_CALL = 1 << 28  # in its slots: a few hundredths of a second. A call itself costs half a thousandth.
_CALLS_PER_RUN = 150  # before subsampling: enough to draw a curve
_FEWEST_TILES = 4096
_PIECES_AT_ONCE = 8
_NAP_SECONDS = 0.0002


class _CompileNotice(event.Listener):
    """Numba announces a compilation only when its cache has missed."""

    def __init__(self, on_note: Callable[[str], None]) -> None:
        self._on_note, self._said = on_note, False

    def on_start(self, compilation: event.Event) -> None:
        if not self._said:
            self._on_note("Compiling the training step for this CPU. Only the first run waits for this.")
        self._said = True

    def on_end(self, compilation: event.Event) -> None:
        pass


class FusedEngine(Engine):
    def __init__(self, inputs: Tensor, outputs: Tensor, settings: Settings, sampler: Sampler) -> None:
        super().__init__(inputs, outputs, settings, sampler)
        self._per_step = self.most_tiles
        self._recipe = recipe = recipe_for(settings, len(inputs), self._per_step)
        threads = max(1, min(torch.get_num_threads(), self._per_step // 2))
        self._memory = memory_for(recipe, settings.dim, threads)
        tables = torch.from_numpy(self._memory[: recipe.first_place, : settings.dim]).split(len(inputs))
        self.inputs, self.outputs = tables[0].copy_(inputs), tables[1].copy_(outputs)
        self._scratch = [scratch_for(recipe, settings.dim, thread) for thread in range(threads)]
        self._lists = np.empty((4, 0), np.int32)  # kept from call to call: fresh memory is slow
        self._helpers = ThreadPoolExecutor(threads)
        self._steps_taken = 0

    @property
    def block_tokens(self) -> int:
        return _PIECES_AT_ONCE * super().block_tokens

    def prepare(self, on_note: Callable[[str], None]) -> None:
        with event.install_listener("numba:compile", _CompileNotice(on_note)):
            self.totals(self.tiles([np.zeros(0, np.int64)])[0])

    def learn(self, documents: NDArray[np.int64], rates: tuple[float, float], skip: int = 0) -> Iterator[Advance]:
        pieces = list(self.sampler.plan.split(documents, super().block_tokens))
        by_time = _NUMBERS_PER_CALL // (self._recipe.slots * self._memory.shape[1])
        by_length = self.sampler.plan.corpus.tokens * self.settings.epochs // (CENTRES * _CALLS_PER_RUN)
        per_call = max(1, min(by_time, max(by_length, _FEWEST_TILES)) // self._per_step)
        before = 0  # steps, in the pieces so far
        for tiles, (_, start, end) in zip(self.tiles([piece for piece, _, _ in pieces]), pieces, strict=True):
            steps = -(-len(tiles) // self._per_step)
            step_rates = np.interp(np.linspace(start, end, steps, endpoint=False), (0, 1), rates).astype(np.float32)
            first = max(0, skip - before)
            while first < steps:
                # The calls are short at first, so that the start of a run can be watched. The steps are the same.
                last = min(steps, first + min(per_call, 1 + self._steps_taken // 4))
                totals = self.steps(tiles[first * self._per_step : last * self._per_step], step_rates[first:last])
                self._steps_taken += last - first
                yield Advance(before + last, start + (end - start) * (last / steps), totals)
                first = last
            before += steps

    def totals(self, tiles: Tiles) -> Tensor:
        return self.steps(tiles, np.zeros(-(-len(tiles) // self._per_step), np.float32))

    def tiles(self, pieces: list[NDArray[np.int64]]) -> list[Tiles]:
        """Each piece's documents as tiles, sampled side by side on the threads."""
        sampler, plan, settings = self.sampler, self.sampler.plan, self.settings
        tables = [table.numpy() for table in (sampler.keep, sampler.rows, sampler.stay, sampler.alias)]

        def sample(documents: NDArray[np.int64], seed: int) -> Tiles:
            where = plan.offsets[documents], plan.lengths[documents]
            arrays = sample_tiles(plan.corpus.ids, *where, *tables, settings.window, settings.shared_negatives, seed)
            return Tiles(*map(torch.from_numpy, arrays))

        seeds = torch.randint(2**62, (len(pieces),), generator=sampler.generator).tolist()
        return list(self._helpers.map(sample, pieces, seeds))

    def steps(self, tiles: Tiles, rates: Floats) -> Tensor:
        """One step for each rate. Returns the summed loss and the number of examples."""
        if self._lists.shape[1] < (slots := len(tiles) * self._recipe.slots):
            self._lists = np.empty((4, 2 * slots), np.int32)
        job = Job(
            tiles.words.contiguous().numpy(),
            tiles.documents.contiguous().numpy(),
            tiles.negatives.contiguous().numpy(),
            rates,
            totals=np.empty((len(tiles), 2), np.float32),
            sharer_counts=np.empty(len(rates), np.int32),
            rows=self._lists[0],
            places=self._lists[1],
            sharers=self._lists[2:].reshape(-1, 2),
        )
        board = new_board(len(self._scratch))
        helpers = [self._helpers.submit(self._take_part, job, board, own) for own in range(1, len(self._scratch))]
        try:
            self._take_part(job, board, 0)
        finally:
            wait(helpers)
        return torch.tensor([job.totals[:, 0].sum(), job.totals[:, 1].sum()])

    def _take_part(self, job: Job, board: Board, own: int) -> None:
        while not work(self._memory, job, board, own, self._recipe, self._scratch[own]):
            time.sleep(_NAP_SECONDS)
