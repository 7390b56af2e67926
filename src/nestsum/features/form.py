"""Features of where a sentence stands, and of how it is written."""

import re
from collections.abc import Sequence

import numpy as np

from nestsum.features.columns import Named
from nestsum.features.layout import CLASS_NAMES, Layout
from nestsum.support.arrays import Array, log_scaled, run_positions

_CITATION = re.compile(r"\[ ?[\d,\]]|et al\b|@xcite|, (?:19|20)\d\d[a-z]? ?[);]")
_MARKS = ("citation", "quotation", "bracket", "percent", "formula", "full_stop", "open_end", "commas")


def position_columns(layout: Layout) -> Named:
    """The place from both ends of the document, the top-level section, the section and the paragraph."""
    named: dict[str, Array | float] = {}
    levels = {
        "document": np.zeros_like(layout.section),
        "top_section": layout.top_section,
        "section": layout.section,
        "paragraph": layout.paragraph,
    }
    for level, parts in levels.items():
        position, size = run_positions(parts)
        named[f"from_{level}_start"] = log_scaled(position)
        named[f"to_{level}_end"] = log_scaled(size - 1 - position)
        named[f"through_{level}"] = (position + 0.5) / size
    first = np.flatnonzero(np.diff(layout.paragraph, prepend=-1))
    position, size = run_positions(layout.top_section[first])
    return named | {
        "paragraphs_before": log_scaled(position[layout.paragraph], 50),
        "paragraphs_after": log_scaled((size - 1 - position)[layout.paragraph], 50),
        "top_sections_after": log_scaled(layout.top_section[-1] - layout.top_section, 20),
        "sentence_count": log_scaled(len(layout.section)),
        "paragraph_count": log_scaled(len(first), 200),
        "has_headings": layout.has_headings,
        "under_conclusion": layout.own_title_class == CLASS_NAMES.index("conclusion"),
    }


def surface_columns(texts: Sequence[str], lengths: Array) -> Named:
    marks = np.array(
        [
            (
                _CITATION.search(text) is not None,
                '"' in text or "“" in text or "``" in text or text[0] in "`'‘",
                "(" in text,
                "%" in text,
                "=" in text or "<" in text or "$" in text or "@xmath" in text,
                text.rstrip("\"'”’) ").endswith((".", "!", "。")),
                text.endswith(("?", ":")),
                min(text.count(","), 8) / 4,
            )
            for text in texts
        ],
        np.float32,
    )
    return {
        **dict(zip(_MARKS, marks.T, strict=True)),
        "log_length": log_scaled(lengths, 200),
        "length": np.minimum(lengths, 100) / 30,
    }
