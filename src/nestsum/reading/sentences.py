"""The one sentence splitter."""

import nupunkt


def split_sentences(paragraph: str) -> list[tuple[int, int]]:
    """The (start, end) of each sentence of a paragraph, without the white space around it."""
    spans = []
    for start, end in nupunkt.sent_spans(paragraph):
        piece = paragraph[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans
