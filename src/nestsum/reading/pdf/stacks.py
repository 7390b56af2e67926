"""Groups a page's lines into stacks, and puts those in reading order."""

from nestsum.reading.pdf.norms import Norms
from nestsum.reading.pdf.page import Line, Page, Stack

_MAX_DEPTH = 12


def find_stacks(page: Page, norms: Norms) -> list[Stack]:
    groups: list[list[Line]] = []
    near: list[list[Line]] = []
    spacing = norms.leading / norms.style.size
    for line in page.lines:
        size = line.style.size
        reach = size * (1.22 * spacing if line.style.sized_like(norms.style) else max(1.55, 1.15 * spacing))
        near = [group for group in near[-40:] if line.y - group[-1].y < 4 * max(size, group[-1].style.size)]
        above = [
            group
            for group in near
            if group[-1].left < line.right
            and line.left < group[-1].right + 2 * size * (len(group) > 1)
            and 0.7 * size < line.y - group[-1].y <= reach
            and abs(group[-1].style.size - size) < 0.06 * size
            and group[-1].cell == line.cell
        ]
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


def _starts_afresh(upper: list[Stack], lower: list[Stack], leading: float) -> bool:
    """Whether columns end above a gap and new ones begin below it, which the order of drawing tells."""
    gap = min(stack.top for stack in lower) - max(stack.bottom for stack in upper)
    sides = _sides(upper)
    if gap < 1.5 * leading or not sides or any(max(len(s.lines) for s in side) < 2 for side in sides):
        return False
    return max(s.lines[-1].order for s in upper) < min(s.lines[0].order for s in lower)


def in_reading_order(stacks: list[Stack], leading: float, depth: int = 0) -> list[Stack]:
    """Cut the page into bands, keep together those that share a gutter, and read each side in turn."""
    if len(stacks) < 2 or depth > _MAX_DEPTH:
        return sorted(stacks, key=lambda stack: stack.top)
    regions: list[list[Stack]] = []
    for band in _bands(stacks):
        if regions and _sides(regions[-1] + band) and not _starts_afresh(regions[-1], band, leading):
            regions[-1] += band
        else:
            regions.append(band)
    ordered: list[Stack] = []
    for region in regions:
        sides = _sides(region)
        if not sides:
            ordered += sorted(region, key=lambda stack: (stack.top, stack.left))
            continue
        left, right = sides
        if max(stack.bottom for stack in right) < min(stack.top for stack in left):
            left, right = right, left  # Not columns: something centred above something short.
        ordered += in_reading_order(left, leading, depth + 1) + in_reading_order(right, leading, depth + 1)
    return ordered
