"""Proving a GPU: its sampling and its steps at their real sizes, against the CPU's results and speed."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
import torch
from msgspec import structs
from torch import Tensor

from w2v_core.training.defaults import TORCH_BATCH
from w2v_core.training.devices import Proof, first_line
from w2v_core.training.engine import Engine
from w2v_core.training.graph_engine import GraphEngine
from w2v_core.training.loop import Trainer
from w2v_core.training.made_corpus import MadeCorpus
from w2v_core.training.memory import is_shortage
from w2v_core.training.plan import Plan
from w2v_core.training.sampling import Sampler
from w2v_core.training.settings import CENTRES, Architecture, Device, EngineKind, Gradients, Settings
from w2v_core.training.textbook import TextbookEngine
from w2v_core.training.tiles import Tiles, cut, tiles_per_step
from w2v_core.training.torch_engine import TorchEngine

TOKENS, WORDS = 1 << 23, 40_000  # one block of a GPU's, with the vocabulary of the film plots
_STEPS, _TIMED_STEPS, _RATE = 3, 20, 0.05
_TOLERANCE = 0.01  # of how far the CPU moved the tables. Another order of adding gives far less, and a fault far more.
_DEVIATIONS = 6


class WrongError(Exception):
    """The device ran, and its result is not the CPU's."""


def prove(device: Device) -> Iterator[Proof]:
    """Each is final if the process dies before the next: a graph that fails may take the process with it."""
    try:
        bench = Bench(device)
        bench.check_sampling()
        bench.check_steps(TorchEngine)
        proof = Proof(words_per_second=bench.speed(TorchEngine), cpu_words_per_second=cpu_speed())
    except Exception as error:  # whatever a device does wrong, the CPU is there
        yield Proof(_problem(error), passing=is_shortage(error))
        return
    crash = "its check ended the process"
    proof = structs.replace(proof, textbook_problem=f"with the textbook engine, {crash}")
    yield proof
    problem = _problem_of(bench.check_textbook)
    proof = structs.replace(proof, textbook_problem=problem and f"with the textbook engine, {problem}")
    if device is Device.CUDA:
        yield structs.replace(proof, graph_problem=crash)
        try:
            bench.check_steps(GraphEngine)
            proof = structs.replace(proof, graph=True, words_per_second=bench.speed(GraphEngine))
        except Exception as error:
            proof = structs.replace(proof, graph_problem=_problem(error))
    yield proof


def cpu_speed() -> float:
    """Of the fused engine, in words a second."""
    settings = Settings(device=Device.CPU, engine=EngineKind.FUSED, batch_size=512, epochs=1)
    *_, last = Trainer(Plan(MadeCorpus(TOKENS, WORDS), settings)).run()
    return last.words_per_second


class Bench:
    """The same text and settings on a device and on the CPU."""

    def __init__(self, device: Device) -> None:
        corpus = MadeCorpus(TOKENS, WORDS)
        self.settings = Settings(device=device, engine=EngineKind.TORCH, batch_size=TORCH_BATCH[device])
        self.sampler = Sampler(Plan(corpus, self.settings))
        self.cpu = Sampler(Plan(corpus, replace(self.settings, device=Device.CPU)))
        self.documents = np.random.default_rng(0).permutation(corpus.documents)
        self.sampler.generator.manual_seed(0)
        self.tiles = cut(self.cpu.block(self.documents), self.settings, self.cpu)

    def check_sampling(self) -> None:
        """The two draw other random numbers, so what is random is held to its chances."""
        sampler, vocabulary = self.sampler, self.sampler.plan.vocabulary
        kept = sampler.block(self.documents)
        _check_counts("subsampling", kept.words, vocabulary.counts * vocabulary.keep_chances)
        chances = vocabulary.counts**self.settings.noise_exponent
        noise = sampler.noise(len(self.tiles), self.settings.shared_negatives)
        _check_counts("noise words", noise, chances / chances.sum() * noise.numel())
        whole = []
        for one in (sampler, self.cpu):
            keep, one.keep = one.keep, one.keep.ceil()
            whole.append(_signatures(cut(one.block(self.documents), self.settings, one)))
            one.keep = keep
        if not torch.equal(*whole):
            raise WrongError("cutting the text into windows")

    def check_steps(self, kind: type[TorchEngine]) -> None:
        size = tiles_per_step(self.settings)
        for architecture in Architecture:

            def learn(engine: Engine) -> Tensor:
                assert isinstance(engine, TorchEngine)
                batches = (self.tiles[at * size : (at + 1) * size] for at in range(_STEPS))
                return torch.stack([engine.step(batch.to(engine.inputs.device), _RATE) for batch in batches])

            self._compare(kind, TorchEngine, replace(self.settings, architecture=architecture), learn)

    def check_textbook(self) -> None:
        def learn(engine: Engine) -> Tensor:
            assert isinstance(engine, TextbookEngine)
            tiles = self.tiles[:512].to(engine.inputs.device)
            given, shares = tiles.words[:, :2].long(), engine.inputs.new_full((len(tiles), 2), 0.5)
            return engine.step(given, shares, tiles.words[:, 2].long(), tiles.negatives, 0.003)

        for gradients in Gradients:
            self._compare(TextbookEngine, TextbookEngine, replace(self.settings, gradients=gradients), learn)
        self._timed(self._engine(TextbookEngine, self.settings, self.sampler), self.documents[:100], 1)

    def speed(self, kind: type[TorchEngine]) -> float:
        """In words a second: sampling the whole block, and its steps at the pace of the first few."""
        engine = self._engine(kind, self.settings, self.sampler)
        self._timed(engine, self.documents, 1)  # loads its code
        first, later, share = self._timed(engine, self.documents, _TIMED_STEPS)
        return self.sampler.plan.corpus.tokens / (first + later / share)

    def _timed(self, engine: Engine, documents: np.ndarray, steps: int) -> tuple[float, float, float]:
        """The seconds to the first step's end, those of so many more, and their share of the block."""
        started, advances = time.perf_counter(), engine.learn(documents, (_RATE, _RATE))
        (first := next(advances)).totals.tolist()  # which waits for the device
        sampled = time.perf_counter()
        *_, last = first, *islice(advances, steps)
        last.totals.tolist()
        return sampled - started, time.perf_counter() - sampled, max(last.share - first.share, 1e-9)

    def _compare(
        self, kind: type[Engine], reference: type[Engine], settings: Settings, learn: Callable[[Engine], Tensor]
    ) -> None:
        start = self._tables()
        ours, theirs = self._engine(kind, settings, self.sampler), self._engine(reference, settings, self.cpu)
        results = [
            [learn(one).cpu(), one.inputs.cpu() - start[0], one.outputs.cpu() - start[1]] for one in (ours, theirs)
        ]
        if not all((got - wanted).norm() <= _TOLERANCE * wanted.norm() for got, wanted in zip(*results, strict=True)):
            raise WrongError("training steps")

    def _engine(self, kind: type[Engine], settings: Settings, sampler: Sampler) -> Engine:
        inputs, outputs = (table.to(sampler.device) for table in self._tables())
        return kind(inputs, outputs, replace(settings, device=sampler.plan.settings.device), sampler)

    def _tables(self) -> list[Tensor]:
        draw = partial(torch.randn, generator=torch.Generator().manual_seed(0))
        return [draw(len(self.cpu.plan.vocabulary), self.settings.dim) / 8 for _ in range(2)]


def _check_counts(what: str, words: Tensor, expected: np.ndarray) -> None:
    """In bands of words, from the most frequent to the rarest."""
    counts = np.bincount(words.cpu().numpy().ravel(), minlength=len(expected))
    edges = np.unique(np.geomspace(1, len(expected), 30).astype(int)) - 1
    seen, wanted = np.add.reduceat(counts, edges), np.add.reduceat(expected, edges)
    if len(counts) > len(expected) or (np.abs(seen - wanted) > _DEVIATIONS * np.sqrt(wanted) + 3).any():
        raise WrongError(what)


def _signatures(tiles: Tiles) -> Tensor:
    """A number for each tile's content, whatever the tiles' order."""
    content = tiles.words.cpu().numpy() + 65_537 * tiles.documents.cpu().numpy().astype(np.int64)
    return torch.from_numpy(np.sort(content @ np.arange(CENTRES, CENTRES + content.shape[1]) ** 3))


def _problem_of(check: Callable[[], None]) -> str:
    try:
        check()
    except Exception as error:
        return _problem(error)
    return ""


def _problem(error: Exception) -> str:
    if isinstance(error, WrongError):
        return f"in {error}, its results were not the CPU's"
    return "it has too little free memory" if is_shortage(error) else f"it failed a check ({first_line(error)})"
