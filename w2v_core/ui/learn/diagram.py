"""One pass through the small network, drawn."""

from html import escape

import numpy as np

from w2v_core.api.lessons import Step
from w2v_core.ui import colours
from w2v_core.ui.learn.heat import shade, signed

_WIDTH, _HEIGHT, _TOP = 775, 380, 54
_INPUT, _HIDDEN, _SCORE, _BAR, _ERROR = 108, 250, 392, 520, 722
_BAR_WIDTH = 110


def diagram(step: Step, *, in_halves: bool = False) -> str:
    words, network = step.before.words, step.before
    rows = _TOP + (np.arange(len(words)) + 0.5) * (_HEIGHT - _TOP) / len(words)
    units = _TOP + (np.arange(len(step.hidden)) + 1) * (_HEIGHT - _TOP) / (len(step.hidden) + 1)
    half = min(15, 0.45 * (_HEIGHT - _TOP) / len(words))
    reach = max(np.abs(network.wi).max(), np.abs(network.wo).max())
    left, scores, right = list[str](), list[str](), list[str]()
    for at, y in enumerate(rows):
        for unit, middle in enumerate(units):
            weight = shade(network.wi[at, unit], reach / 2) if step.given[at] else "rgb(128 128 128 / 15%)"
            left.append(_line(_INPUT + 22, y, _HIDDEN - 32, middle, weight, 4 if step.given[at] else 1))
            wanted = at == step.target
            left.append(
                _line(_HIDDEN + 32, middle, _SCORE - 30, y, shade(network.wo[unit, at], reach), 4 if wanted else 1.5)
            )
    for at, (word, y) in enumerate(zip(words, rows, strict=True)):
        wanted, name = at == step.target, word[:9]
        left += [
            _text(_INPUT - 28, y, name, "end", bold=bool(step.given[at])),
            _box(_INPUT, y, 22, half, f"{step.given[at]:.2g}", shade(step.given[at], 1, 0.6)),
        ]
        fill = shade(step.scores[at], 2 * max(1, *np.abs(step.scores)))
        scores.append(_box(_SCORE, y, 30, half, signed(step.scores[at]), fill))
        right += [
            _text(_SCORE + 38, y, name, "start", bold=wanted),
            f'<rect x="{_BAR}" y="{y - half + 3:.0f}" width="{_BAR_WIDTH * step.probabilities[at]:.1f}" '
            f'height="{2 * half - 6:.0f}" fill="{colours.RED if wanted else colours.GREY}"/>',
            _text(
                _BAR + _BAR_WIDTH * step.probabilities[at] + 6, y, f"{step.probabilities[at]:.3f}", "start", bold=wanted
            ),
            _box(_ERROR, y, 30, half, signed(step.errors[at]), shade(step.errors[at], 1.3)),
        ]
    left += [_box(_HIDDEN, y, 32, 20, signed(x), shade(x, 2 * reach)) for x, y in zip(step.hidden, units, strict=True)]
    several = np.count_nonzero(step.given) > 1
    headings = {
        _INPUT - 20: ("Input", "shares" if several else "one-hot"),
        _HIDDEN: ("Hidden", "the mean of rows of WI" if several else "one row of WI"),
        _SCORE + 10: ("Scores", "hidden × WO"),
        _BAR + 50: ("Softmax", "adds up to 1"),
        _ERROR: ("Error", "softmax − 0 or 1"),
    }
    for x, (title, note) in headings.items():
        column = left if x < _SCORE else right if x > _BAR else scores
        column += [_text(x, 14, title, "middle", bold=True), _text(x, 34, note, "middle", size=14)]
    if in_halves:
        return _svg(left + scores, 0, _SCORE + 60) + _svg(scores + right, _SCORE - 40, _WIDTH + 20)
    return _svg(left + scores + right, 0, _WIDTH)


def _svg(parts: list[str], start: int, end: int) -> str:
    label = 'role="img" aria-label="The network, from its input to its errors"'
    return f'<svg class="w2v-network" viewBox="{start} 0 {end - start} {_HEIGHT}" {label}>{"".join(parts)}</svg>'


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, width: float) -> str:
    return f'<path d="M{x1} {y1:.0f}L{x2} {y2:.0f}" stroke="{colour}" stroke-width="{width}"/>'


def _text(x: float, y: float, text: str, anchor: str, *, bold: bool = False, size: int = 18) -> str:
    style = f'text-anchor="{anchor}" font-size="{size}" font-weight="{700 if bold else 400}"'
    return f'<text x="{x:.0f}" y="{y:.0f}" dy="0.35em" {style}>{escape(text)}</text>'


def _box(x: float, y: float, half_width: float, half_height: float, text: str, fill: str) -> str:
    size = f'x="{x - half_width}" y="{y - half_height:.0f}" width="{2 * half_width}" height="{2 * half_height:.0f}"'
    return f'<rect {size} rx="6" fill="{fill}" stroke="{colours.GREY}"/>{_text(x, y, text, "middle")}'
