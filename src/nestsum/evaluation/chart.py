"""The geometry of a line chart of percentages. templates/chart.svg draws it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Series:
    """Shares of equally wide bins. `style` is a CSS class; the class "area" is drawn filled."""

    label: str
    style: str
    shares: Sequence[float]


class Chart:
    """`ticks` are (position in bins, label). The scale ignores Lead, whose peak would dwarf the rest."""

    width, height = 860, 300
    left, right, top, bottom = 62, 836, 12, 250

    def __init__(
        self, series: Sequence[Series], bins: int, ticks: Sequence[tuple[float, str]], axis: str
    ) -> None:
        self.series, self.bins, self.ticks, self.axis = series, bins, ticks, axis
        scaled = [one for one in series if one.style != "lead"] or series
        highest = max(share for one in scaled for share in one.shares[:bins])
        step = round_step(max(highest, 1) / 5)
        self.levels = [step * count for count in range(math.floor(highest / step) + 2)]

    def x(self, position: float) -> str:
        return f"{self.left + (self.right - self.left) * position / self.bins:.1f}"

    def y(self, share: float) -> str:
        return f"{self.bottom - (self.bottom - self.top) * share / self.levels[-1]:.1f}"

    def path(self, series: Series) -> str:
        shares = [*series.shares[: self.bins], *[0.0] * (self.bins - len(series.shares))]
        if series.style == "area":
            steps = "".join(f"V{self.y(share)}H{self.x(bin + 1)}" for bin, share in enumerate(shares))
            return f"M{self.left},{self.bottom}{steps}V{self.bottom}Z"
        return "M" + "L".join(f"{self.x(bin + 0.5)},{self.y(share)}" for bin, share in enumerate(shares))


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
