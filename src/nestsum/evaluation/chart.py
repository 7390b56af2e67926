"""A line chart of percentages, as inline SVG. The page's style sheet gives the colours."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

_WIDTH, _HEIGHT = 860, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 62, 836, 12, 250


@dataclass(frozen=True)
class Series:
    """Shares of equally wide bins. `style` is a CSS class; the class "area" is drawn filled."""

    label: str
    style: str
    shares: Sequence[float]


def line_chart(series: Sequence[Series], *, bins: int, ticks: Sequence[tuple[float, str]], axis: str) -> str:
    """`ticks` are (position in bins, label). The scale ignores Lead, whose peak would dwarf the rest."""
    scaled = [one for one in series if one.style != "lead"] or series
    highest = max(share for one in scaled for share in one.shares[:bins])
    step = round_step(max(highest, 1) / 5)
    top = step * (math.floor(highest / step) + 1)

    def x(position: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * position / bins:.1f}"

    def y(share: float) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * share / top:.1f}"

    def marks() -> Iterator[str]:
        for one in series:
            shares = [*one.shares[:bins], *[0.0] * (bins - len(one.shares))]
            if one.style == "area":
                steps = "".join(f"V{y(share)}H{x(bin + 1)}" for bin, share in enumerate(shares))
                path = f"M{_LEFT},{_BOTTOM}{steps}V{_BOTTOM}Z"
            else:
                path = "M" + "L".join(f"{x(bin + 0.5)},{y(share)}" for bin, share in enumerate(shares))
            yield f'<path class="series {one.style}" d="{path}"><title>{escape(one.label)}</title></path>'

    parts = []
    for level in (step * count for count in range(round(top / step) + 1)):
        parts.append(f'<path class="grid" d="M{_LEFT},{y(level)}H{_RIGHT}"/>')
        parts.append(f'<text x="{_LEFT - 8}" y="{y(level)}" dy="4" text-anchor="end">{level:g}%</text>')
    for position, label in ticks:
        parts.append(f'<path class="grid" d="M{x(position)},{_BOTTOM}v5"/>')
        parts.append(f'<text x="{x(position)}" y="{_BOTTOM + 20}" text-anchor="middle">{label}</text>')
    middle = (_TOP + _BOTTOM) // 2
    return "\n".join(
        [
            f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="Picks by {axis.lower()}">',
            *parts,
            *marks(),
            f'<text x="{(_LEFT + _RIGHT) // 2}" y="{_HEIGHT - 8}" text-anchor="middle">{axis}</text>',
            f'<text transform="translate(14 {middle}) rotate(-90)" text-anchor="middle">',
            "Chosen sentences</text>",
            "</svg>",
        ]
    )


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
