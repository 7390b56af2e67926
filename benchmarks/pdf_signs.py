"""The share of ≥ ≤ ± μ × ° in the publishers' text that is read from their PDFs, or marked as unreadable.

    python benchmarks/pdf_signs.py ../shared/files/pdf

A sign counts if the words on both sides of it are found in what was read, so that a sentence which
the layout rules missed does not.
"""

import argparse
import json
import re
import unicodedata
from collections import Counter
from pathlib import Path

import nestsum

SIGNS = "≥≤±μ×°"
ALIKE = str.maketrans("⩾⩽◦∘˚º", "≥≤°°°°")
CONTEXT = 10


def squeezed(text):
    return "".join(unicodedata.normalize("NFKC", text.translate(ALIKE)).lower().split())


def letters(text):
    """Its Latin letters, and the offset of each."""
    found = list(re.finditer("[a-z]", text))
    return "".join(match[0] for match in found), [match.start() for match in found]


def strings(value):
    if isinstance(value, str):
        return [value]
    return [text for one in value or [] for text in strings(one)]


def judge(paragraph, read):
    """For each stretch between ten letters on either side, how many of its signs are there."""
    plain, offsets = letters(paragraph)
    read_plain, read_offsets = read[1:]
    outcomes = Counter()
    for sign in re.finditer(f"[{SIGNS}]", paragraph):
        place = sum(offset < sign.start() for offset in offsets)
        before, after = plain[max(place - CONTEXT, 0) : place], plain[place : place + CONTEXT]
        # A sign may have turned into a letter.
        pairs = (
            re.finditer(f"({before}).{{0,1}}({after})", read_plain) if len(before + after) >= CONTEXT else []
        )
        start = offsets[place - 1] if before else 0
        wanted = paragraph[start : offsets[place] if after else None].count(sign[0])
        shares = []
        for pair in pairs:
            end = read_offsets[min(pair.start(2), len(read_offsets) - 1)]
            between = read[0][read_offsets[max(pair.end(1) - 1, 0)] : end]
            right = min(between.count(sign[0]), wanted)
            shares.append((right / wanted, min(between.count("\ufffd"), wanted - right) / wanted))
        if shares:
            right, marked = max(shares)
            outcomes.update(found=1, read=right, marked=marked)
        else:
            outcomes.update(unplaced=1)
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    totals = Counter()
    for path in sorted(parser.parse_args().folder.glob("*.json")):
        truth = json.loads(path.read_text("utf-8"))
        text = squeezed(nestsum.read(path.with_suffix(".pdf")).text)
        read = text, *letters(text)
        paragraphs = strings(
            [truth.get("abstract"), [section["paragraphs"] for section in truth["sections"]]]
        )
        counts = sum((judge(squeezed(paragraph), read) for paragraph in paragraphs), Counter())
        totals += counts
        if counts["read"] < counts["found"] or counts["unplaced"]:
            print(path.stem, {name: round(count, 1) for name, count in counts.items()})
    found = totals["found"]
    print(f"{found} signs: {totals['read'] / found:.1%} read, {totals['marked'] / found:.1%} marked")
    print(f"{totals['unplaced']} more stand in text that was not found")


if __name__ == "__main__":
    main()
