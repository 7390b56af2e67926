"""Small texts that many tests share."""

import json

from nestsum.reading.corpus import document_from_line

ORCHARD_SENTENCES = [
    "A late frost struck the valley orchard in the second week of April.",
    "Growers found that the frost had killed most of the apple blossom.",
    "The orchard will buy wind machines to protect the blossom next spring.",
    "The frost also spoiled the vines on the slope above the orchard.",
    "Shopkeepers expect the price of cider to rise before the autumn fair.",
]
ORCHARD = " ".join(ORCHARD_SENTENCES)


def document_of(*sections, title="", summary=()):
    """A document from (heading, level, paragraphs) triples."""
    record = {
        "title": title,
        "summary": list(summary),
        "sections": [{"title": name, "level": level, "paragraphs": parts} for name, level, parts in sections],
    }
    return document_from_line(json.dumps(record).encode(), "sample.jsonl", 1)
