"""Proving a GPU: its sampling and its steps at their real sizes, against the CPU's results and speed."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, product

import numpy as np
import torch
from msgspec import structs
from torch import Tensor

from w2v_core.training.defaults import TORCH_BATCH
from w2v_core.training.devices import DAY, Proof, first_line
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
_RATES = (0.05, 0.02, 0.035)  # one for each step that is compared: a graph must not keep the first
_TIMED_STEPS = 20
_WHILE_FULL = 120  # seconds, for which a GPU with no room is not asked again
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
        ours, theirs = bench.speed(TorchEngine), cpu_speed()
    except Exception as error:  # whatever a device does wrong, the CPU is there
        yield Proof(_problem(error), lasts=_WHILE_FULL if is_shortage(error) else None)
        return
    proof = Proof(words_per_second=ours, cpu_words_per_second=theirs, lasts=DAY if ours < theirs else None)
    crash, problems = "its check ended the process", dict.fromkeys(Gradients, "it could not be checked")
    for gradients in (Gradients.DENSE, Gradients.SPARSE):
        yield structs.replace(proof, textbook_problems=_of_textbook(problems))
        problems[gradients] = _problem_of(partial(bench.check_textbook, gradients))
    proof = structs.replace(proof, textbook_problems=_of_textbook(problems))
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
        """Also with a small batch, whose rows are summed another way, as those of a large vocabulary are."""
        for architecture, batch_size in product(
            Architecture, (self.settings.batch_size, self.settings.batch_size // 16)
        ):
            settings = replace(self.settings, architecture=architecture, batch_size=batch_size)
            self._compare(kind, TorchEngine, settings, self._steps)

    def check_textbook(self, gradients: Gradients) -> None:
        settings = replace(self.settings, gradients=gradients, batch_size=512)
        self._compare(TextbookEngine, TextbookEngine, settings, self._textbook_step)
        self._timed(self._engine(TextbookEngine, settings, self.sampler), self.documents[:100], 1)

    def speed(self, kind: type[TorchEngine]) -> float:
        """In words a second: sampling the whole block, and its steps at the pace of the first few."""
        engine = self._engine(kind, self.settings, self.sampler)
        self._timed(engine, self.documents, 1)  # loads its code
        first, later, share = self._timed(engine, self.documents, _TIMED_STEPS)
        return self.sampler.plan.corpus.tokens / (first + later / share)

    def _steps(self, engine: Engine) -> Tensor:
        assert isinstance(engine, TorchEngine)
        size, device = tiles_per_step(engine.settings), engine.inputs.device
        batches = (self.tiles[at * size : (at + 1) * size].to(device) for at in range(len(_RATES)))
        return torch.stack(list(map(engine.step, batches, _RATES)))

    def _textbook_step(self, engine: Engine) -> Tensor:
        assert isinstance(engine, TextbookEngine)
        tiles = self.tiles[: engine.settings.batch_size].to(engine.inputs.device)
        given, shares = tiles.words[:, :2].long(), engine.inputs.new_full((len(tiles), 2), 0.5)
        return engine.step(given, shares, tiles.words[:, 2].long(), tiles.negatives, 0.003)

    def _timed(self, engine: Engine, documents: np.ndarray, steps: int) -> tuple[float, float, float]:
        """The seconds to the first step's end, those of so many more, and their share of the block."""
        started, advances = time.perf_counter(), engine.learn(documents, (_RATES[0], _RATES[0]))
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


def _of_textbook(problems: dict[Gradients, str]) -> dict[Gradients, str]:
    return {kind: f"with the textbook engine's {kind} gradients, {why}" for kind, why in problems.items() if why}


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
