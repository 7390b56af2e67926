"""Finds the numbers with which a manuscript, a pleading or a bill counts its lines in the margin."""

from itertools import pairwise

from nestsum.reading.formats.pdf.geometry import Words


def _counts_lines(numbers: list[Words]) -> bool:
    """Every line, or every fifth or tenth."""
    steps = [(int(b.text) - int(a.text), b.y - a.y) for a, b in pairwise(numbers)]
    for step, least in (1, 4), (5, 2), (10, 2):
        regular = sum(rise == step and 5 * step < drop < 36 * step for rise, drop in steps)
        if regular >= max(least, 0.6 * len(numbers)):
            return True
    return False


def line_numbers(words: list[Words]) -> list[Words]:
    """They stand clear of all else, unlike the numbers in a table or a list."""
    columns: list[list[Words]] = []
    numbers = [word for word in words if len(word.text) < 6 and word.text.isascii() and word.text.isdigit()]
    for number in sorted(numbers, key=lambda number: number.left):
        if not columns or number.left > columns[-1][-1].right:
            columns.append([])
        columns[-1].append(number)
    found: list[Words] = []
    for column in columns:
        column.sort(key=lambda number: number.y)
        if len(column) > 2 and _counts_lines(column):
            left, right = min(number.left for number in column), max(number.right for number in column)
            crossing = sum(word.left < right and left < word.right for word in words) - len(column)
            if crossing <= len(column) / 8:
                found += column
    return found
