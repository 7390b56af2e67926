"""Groups a page's lines into stacks, and puts those in reading order."""

from nestsum.reading.formats.pdf.layout.norms import Norms
from nestsum.reading.formats.pdf.page_parts import Line, Page, Stack

# These bound the work on a page of scattered labels, such as a map.
_MAX_DEPTH, _MAX_REGION = 12, 400


def find_stacks(page: Page, norms: Norms) -> list[Stack]:
    groups: list[list[Line]] = []
    near: list[list[Line]] = []
    spacing = norms.leading / norms.style.size
    for line in page.lines:
        size = line.style.size
        reach = size * (1.22 * spacing if line.style.sized_like(norms.style) else max(1.55, 1.15 * spacing))
        above, recent, near = [], near[-40:], []
        for group in recent:
            last = group[-1]
            drop = line.y - last.y
            if drop < 4 * size or drop < 4 * last.style.size:
                near.append(group)
                if (
                    0.7 * size < drop <= reach
                    and last.left < line.right
                    and line.left < max(last.right, last.left + 4 * size)
                    and abs(last.style.size - size) < 0.06 * size
                    and last.cell == line.cell
                ):
                    above.append(group)
        if len(above) == 1:
            above[0].append(line)
        else:
            groups.append([line])
            near.append(groups[-1])
    stacks = [Stack.of(group) for group in groups]
    frames = [
        box
        for box in page.shapes
        if box.right - box.left > 10 * norms.style.size
        and box.bottom - box.top > 2.5 * norms.leading
        and (box.right - box.left) * (box.bottom - box.top) < 0.7 * page.width * page.height
    ]
    for stack in stacks:
        stack.framed = any(
            box.left < stack.left + 1
            and stack.right - 1 < box.right
            and box.top < stack.top < stack.bottom < box.bottom
            for box in frames[:50]
        )
    return stacks


def _sides(stacks: list[Stack]) -> tuple[list[Stack], list[Stack]] | None:
    """The stacks on either side of the first gutter that runs past all of them."""
    ordered = sorted(stacks, key=lambda stack: stack.left)
    edge = ordered[0].right
    for index, stack in enumerate(ordered):
        if index and stack.left > edge - 2:
            return ordered[:index], ordered[index:]
        edge = max(edge, stack.right)
    return None


def _bands(stacks: list[Stack]) -> list[list[Stack]]:
    """Cut wherever a gap runs across the whole width."""
    bands: list[list[Stack]] = []
    edge = 0.0
    for stack in sorted(stacks, key=lambda stack: stack.top):
        if not bands or stack.top > edge:
            bands.append([])
        bands[-1].append(stack)
        edge = max(edge, stack.bottom)
    return bands


def _gap(upper: list[Stack], lower: list[Stack]) -> float:
    return min(stack.top for stack in lower) - max(stack.bottom for stack in upper)


def _starts_afresh(upper: list[Stack], lower: list[Stack], leading: float) -> bool:
    """Whether columns end above a gap and new ones begin below it, which the order of drawing tells."""
    sides = _sides(upper)
    if (
        _gap(upper, lower) < 1.5 * leading
        or not sides
        or any(max(len(s.lines) for s in side) < 2 for side in sides)
    ):
        return False
    return max(s.lines[-1].order for s in upper) < min(s.lines[0].order for s in lower)


def _regions(stacks: list[Stack], leading: float) -> list[list[Stack]]:
    """Runs of bands that share a gutter."""
    regions: list[list[Stack]] = []
    last: list[Stack] = []
    for band in _bands(stacks):
        above = regions[-1] if regions else []
        if 0 < len(above) < _MAX_REGION and _sides(above + band) and not _starts_afresh(above, band, leading):
            above += band
        elif 0 < len(last) < len(above) and _heads(last, above[: -len(last)], band):
            del above[-len(last) :]
            regions += [last + band] if _sides(last + band) else [last, list(band)]
        else:
            regions.append(list(band))
        last = band
    return regions


def _heads(band: list[Stack], upper: list[Stack], lower: list[Stack]) -> bool:
    """Whether a band is headings that belong with what is below, not with the columns above."""
    return all(len(stack.lines) < 3 for stack in band) and _gap(upper, band) > _gap(band, lower)


def in_reading_order(stacks: list[Stack], norms: Norms, depth: int = 0) -> list[Stack]:
    """Cut the page into bands, keep together those that share a gutter, and read each side in turn."""
    if len(stacks) < 2 or depth > _MAX_DEPTH:
        return sorted(stacks, key=lambda stack: stack.top)
    narrow = 0.5 * min(column.width for column in norms.columns)
    ordered: list[Stack] = []
    for region in _regions(stacks, norms.leading):
        sides, bands = _sides(region), _bands(region)
        if not sides:
            ordered += sorted(region, key=lambda stack: (stack.top, stack.left))
            continue
        # Labels in the margin, or something centred beside short lines, make no column.
        scraps = any(all(s.right - s.left < narrow and len(s.lines) < 3 for s in side) for side in sides)
        for part in bands if len(bands) > 1 and (scraps or _gap(sides[1], sides[0]) > 0) else sides:
            ordered += in_reading_order(part, norms, depth + 1)
    return ordered
