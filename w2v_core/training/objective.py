"""Word2vec's loss and its gradients on a batch of tiles. This file is the definition of what is learned.

For a hidden vector h, its true target t and noise words n:

    loss = -log sigmoid(h . t) - sum over n of log sigmoid(-h . n)

In skip-gram, h is the centre word and the targets are its contexts. In CBOW, h is the mean of the contexts and the
target is the centre.
"""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import embedding, logsigmoid

from w2v_core.training.settings import CENTRES, Architecture, Settings
from w2v_core.training.tiles import PADDING, Tiles, window_band


@dataclass(frozen=True)
class RowGradients:
    rows: Tensor  # (n,) with repeats
    values: Tensor  # (n, dim)


@dataclass(frozen=True)
class _Forward:
    input_rows: Tensor  # (tiles, L) or, for CBOW, (tiles, L + 2 window)
    output_rows: Tensor  # (tiles, M): the true targets, then the K noise words
    averaging: Tensor | None  # (tiles, L, L + 2 window), for CBOW
    hidden: Tensor  # (tiles, L, dim)
    targets: Tensor  # (tiles, M, dim)
    scores: Tensor  # (tiles, L, M)
    weights: Tensor  # (tiles, L, M)
    totals: Tensor  # the summed loss, and the number of examples


class Objective:
    def __init__(self, settings: Settings, device: torch.device) -> None:
        self._cbow = settings.architecture is Architecture.CBOW
        self._centres = slice(settings.window, settings.window + CENTRES)
        self._band = window_band(settings).to(device)
        self._own_centre = torch.eye(CENTRES, device=device)
        # Weighted so, the K shared words stand in for `negatives` noise words for every example.
        shared = settings.shared_negatives
        self._noise_weights = torch.full((shared,), settings.negatives / shared, device=device)
        true_targets = CENTRES if self._cbow else self._band.shape[1]
        self._labels = torch.cat([torch.ones(true_targets), torch.zeros(shared)]).to(device)
        self._signs = 2 * self._labels - 1

    def totals(self, inputs: Tensor, outputs: Tensor, tiles: Tiles) -> Tensor:
        """The summed loss, and the number of examples that it is summed over."""
        return self._forward(inputs, outputs, tiles).totals

    def gradients(self, inputs: Tensor, outputs: Tensor, tiles: Tiles) -> tuple[RowGradients, RowGradients, Tensor]:
        """The summed loss's gradients for the input and the output table, and the totals."""
        forward = self._forward(inputs, outputs, tiles)
        errors = forward.weights * (forward.scores.sigmoid() - self._labels)  # (tiles, L, M)
        to_inputs = errors @ forward.targets  # (tiles, L, dim)
        to_outputs = errors.mT @ forward.hidden  # (tiles, M, dim)
        if forward.averaging is not None:
            to_inputs = forward.averaging.mT @ to_inputs
        return (
            RowGradients(forward.input_rows.flatten(), to_inputs.flatten(0, 1)),
            RowGradients(forward.output_rows.flatten(), to_outputs.flatten(0, 1)),
            forward.totals,
        )

    def _forward(self, inputs: Tensor, outputs: Tensor, tiles: Tiles) -> _Forward:
        centres = tiles.words[:, self._centres]
        document = tiles.documents[:, self._centres, None]
        context = self._band * ((document == tiles.documents[:, None]) & (document != PADDING))
        if self._cbow:
            size = context.sum(2, keepdim=True)
            averaging = context / size.clamp(min=1e-9)
            input_rows, true_rows, true_weights = tiles.words, centres, self._own_centre * (size > 0)
            hidden = averaging @ embedding(input_rows, inputs)
        else:
            averaging = None
            input_rows, true_rows, true_weights = centres, tiles.words, context
            hidden = embedding(input_rows, inputs)

        examples = true_weights.sum(2, keepdim=True)  # for each centre
        weights = torch.cat([true_weights, examples * self._noise_weights], 2)
        output_rows = torch.cat([true_rows, tiles.negatives], 1)
        targets = embedding(output_rows, outputs)
        scores = hidden @ targets.mT  # one product scores every centre against every target of its tile
        loss = -(weights * logsigmoid(self._signs * scores)).sum()
        totals = torch.stack([loss, examples.sum()])
        return _Forward(input_rows, output_rows, averaging, hidden, targets, scores, weights, totals)
