"""Mends styles that a file does not state well, from how they are used across it."""

from collections.abc import Collection

from nestsum.reading.formats.pdf.geometry import BITMAP, RECOGNISED, Style
from nestsum.reading.formats.pdf.page_parts import Line

_SAMPLE = 12


def _middle(values: Collection[float]) -> float:
    return sorted(values)[(len(values) - 1) // 2] if values else 0


def even_out_guessed_sizes(lines: list[Line]) -> None:
    """Sizes that OCR guessed, or that were measured, waver. Those near the median are taken to be one."""
    for font, spread in (RECOGNISED, 1.25), (BITMAP, 1.07):
        guessed = [line for line in lines if line.style.font == font]
        if not guessed:
            continue
        usual = Style(font, _middle([line.style.size for line in guessed]))
        for line in guessed:
            if 1 / spread < line.style.size / usual.size < spread:
                line.style = usual
            line.runs = [(line.text, line.style)]


def _are_even(widths: Collection[float]) -> bool:
    """Some words measure wider, where ink overhangs."""
    usual = _middle(widths)
    return len(widths) > 7 and sum(abs(width - usual) < 0.015 * usual for width in widths) >= 0.75 * len(
        widths
    )


def find_typewriter_fonts(lines: list[Line]) -> None:
    """A font whose name does not say that its letters are equally wide shows it in its words."""
    widths: dict[str, dict[str, float]] = {}
    for line in lines:
        sample = widths.setdefault(line.style.font, {})
        if len(sample) < _SAMPLE and len(line.runs) == 1:
            edges = [edge for _, own in line.places for edge in own]
            words = line.text.split()
            for word, left, right in zip(
                words * (len(edges) == 2 * len(words)), edges[::2], edges[1::2], strict=False
            ):
                if len(word) > 2 and word.isascii() and sum(map(str.islower, word)) > 1:
                    sample[word] = (right - left) / len(word) / line.style.size
    even = {font for font, sample in widths.items() if font != RECOGNISED and _are_even(sample.values())}
    for line in lines:
        if line.style.font in even:
            line.style = line.style._replace(mono=True)
            line.runs = [(text, style._replace(mono=style.font in even)) for text, style in line.runs]
