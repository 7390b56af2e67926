"""Validation losses by training step, as an SVG file, for up to four runs.

python experiments/loss_curves.py Baseline=runs/first Trees=runs/second > losses.svg
"""

import sys
from html import escape
from pathlib import Path

import numpy as np

from nestsum.evaluation.chart import round_step
from nestsum.training.checkpoints import CHECKPOINTS, read_history

WIDTH, HEIGHT = 720, 360
LEFT, RIGHT, TOP, BOTTOM = 76, 700, 16, 310
# Each line differs in both colour and dashes.
STYLES = (("#555555", "2 3"), ("#0072b2", "8 3"), ("#009e73", "8 3 2 3"), ("#d55e00", "none"))


def ticks(low: float, high: float) -> np.ndarray:
    step = round_step((high - low) / 7)
    return step * np.arange(np.floor(low / step), np.ceil(high / step) + 1)


def loss_curves(curves: dict[str, np.ndarray]) -> str:
    """Each curve is [validations, 2]: the step and the loss."""
    points = np.concatenate(list(curves.values()))
    steps, losses = ticks(0, points[:, 0].max()), ticks(points[:, 1].min(), points[:, 1].max())

    def x(step: float) -> str:
        return f"{np.interp(step, steps[[0, -1]], [LEFT, RIGHT]):.1f}"

    def y(loss: float) -> str:
        return f"{np.interp(loss, losses[[0, -1]], [BOTTOM, TOP]):.1f}"

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>']
    for loss in losses:
        parts.append(f'<path d="M{LEFT},{y(loss)}H{RIGHT}" stroke="#e4e4e4"/>')
        parts.append(f'<text x="{LEFT - 8}" y="{y(loss)}" dy="4" text-anchor="end">{loss:.3f}</text>')
    parts += [f'<text x="{x(step)}" y="{BOTTOM + 18}" text-anchor="middle">{step:g}</text>' for step in steps]
    for place, ((label, curve), (colour, dashes)) in enumerate(
        zip(curves.items(), STYLES[: len(curves)], strict=True)
    ):
        line = "L".join(f"{x(step)},{y(loss)}" for step, loss in curve)
        key = TOP + 16 + 18 * place
        style = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        parts.append(f'<path d="M{line}M{RIGHT - 240},{key}h32" {style}/>')
        parts.append(f'<text x="{RIGHT - 200}" y="{key}" dy="4">{escape(label)}</text>')
    parts += [
        f'<text x="{(LEFT + RIGHT) // 2}" y="{HEIGHT - 8}" text-anchor="middle">Training step</text>',
        f'<text transform="translate(16 {(TOP + BOTTOM) // 2}) rotate(-90)" text-anchor="middle">'
        "Validation loss</text>",
    ]
    opening = f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {opening}>', *parts, "</svg>\n"])


if __name__ == "__main__":
    runs = dict(argument.rsplit("=", 1) for argument in sys.argv[1:])
    histories = {label: read_history(Path(run, CHECKPOINTS, "scorer")) for label, run in runs.items()}
    print(
        loss_curves(
            {label: np.array(sorted(one.validation_losses.items())) for label, one in histories.items()}
        ),
        end="",
    )
