"""Word2vec as the tutorials write it: two embedding tables, a list of examples, autograd and Adam.

It is slow, and it is the reference that the tile step's loss and gradients are tested against.
"""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from w2v_core.training.engine import Advance, Engine, steps
from w2v_core.training.sampling import Block, Sampler
from w2v_core.training.settings import Architecture, Gradients, Settings
from w2v_core.training.tiles import PADDING, context_weights, padded

_CENTRES_AT_ONCE = 1 << 16  # bounds the memory that the list of examples takes


class Word2Vec(nn.Module):
    def __init__(self, inputs: Tensor, outputs: Tensor, *, sparse: bool = False) -> None:
        super().__init__()
        self.inputs = nn.Embedding.from_pretrained(inputs, freeze=False, sparse=sparse)
        self.outputs = nn.Embedding.from_pretrained(outputs, freeze=False, sparse=sparse)

    def forward(self, given: Tensor, shares: Tensor, target: Tensor, noise: Tensor) -> Tensor:
        """The negative-sampling loss of each example.

        given:  (batch, n) the words that predict: one centre for skip-gram, the contexts for CBOW
        shares: (batch, n) each given word's share of their mean
        target: (batch,) the word to predict
        noise:  (batch, negatives) words not to predict
        """
        hidden = (self.inputs(given) * shares[:, :, None]).sum(1)  # (batch, dim)
        true_score = (self.outputs(target) * hidden).sum(1)  # (batch,)
        noise_scores = (self.outputs(noise) * hidden[:, None]).sum(2)  # (batch, negatives)
        return -logsigmoid(true_score) - logsigmoid(-noise_scores).sum(1)


class TextbookEngine(Engine):
    def __init__(self, inputs: Tensor, outputs: Tensor, settings: Settings, sampler: Sampler) -> None:
        super().__init__(inputs, outputs, settings, sampler)
        sparse = settings.gradients is Gradients.SPARSE
        self._model = Word2Vec(inputs, outputs, sparse=sparse)
        self._optimizer: torch.optim.Optimizer = (torch.optim.SparseAdam if sparse else torch.optim.Adam)(
            self._model.parameters()
        )

    def state(self) -> dict[str, Tensor]:
        adam = self._optimizer.state_dict()["state"]
        moments = {f"adam.{table}.{name}": torch.as_tensor(x) for table in adam for name, x in adam[table].items()}
        return super().state() | moments

    def restore(self, state: dict[str, Tensor]) -> None:
        super().restore(state)
        adam: dict[int, dict[str, Tensor | int]] = {}
        for key, value in state.items():
            if key.startswith("adam."):
                _, table, name = key.split(".")
                adam.setdefault(int(table), {})[name] = value if value.is_floating_point() else int(value)
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": adam})

    def learn(self, documents: NDArray[np.int64], rates: tuple[float, float], skip: int = 0) -> Iterator[Advance]:
        block = self.sampler.block(documents)
        parts = self.sampler.shuffled(len(block.words)).split(_CENTRES_AT_ONCE)
        edges = torch.linspace(*rates, len(parts) + 1).tolist()
        taken = 0
        for part, centres in enumerate(parts):
            given, shares, target = self.examples(block, centres)
            order = self.sampler.shuffled(len(target))
            for batch, rate, done in steps(len(order), self.settings.batch_size, (edges[part], edges[part + 1])):
                which = order[batch]
                noise = self.sampler.noise(len(which), self.settings.negatives)
                if (taken := taken + 1) > skip:
                    totals = self.step(given[which], shares[which], target[which], noise, rate)
                    yield Advance(taken, (part + done) / len(parts), totals)

    def examples(self, block: Block, centres: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """`given`, `shares` and `target` for the centres at these places in the block."""
        window = self.settings.window
        offsets = torch.arange(-window, window + 1, device=centres.device)
        places = centres[:, None] + offsets + window  # in the padded block
        contexts = padded(block.words, window, window, 0)[places]
        shrunk = self.sampler.uniform(len(centres))[:, None] < context_weights(offsets.abs(), self.settings)
        same_document = padded(block.documents, window, window, PADDING)[places] == block.documents[centres, None]
        inside = same_document & shrunk
        words = block.words[centres]
        if self.settings.architecture is Architecture.CBOW:
            some = inside.any(1)
            return contexts[some], inside[some] / inside[some].sum(1, keepdim=True), words[some]
        given = words[:, None].expand_as(contexts)[inside][:, None]
        return given, torch.ones(given.shape, device=given.device), contexts[inside]

    def step(self, given: Tensor, shares: Tensor, target: Tensor, noise: Tensor, rate: float) -> Tensor:
        losses = self._model(given, shares, target, noise)
        self._optimizer.param_groups[0]["lr"] = rate
        self._optimizer.zero_grad()
        losses.mean().backward()
        self._optimizer.step()
        return torch.stack([losses.detach().sum(), losses.new_full((), len(losses))])
