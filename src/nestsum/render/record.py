"""The summary JSON, which the command line, batch runs and the server all give."""

from typing import Any

from nestsum.render.grouping import shown_sentences
from nestsum.summary import Summary

VERSION = 1


def summary_record(
    summary: Summary, *, all_sentences: bool = False, hide_citations: bool = False
) -> dict[str, Any]:
    """A summary as plain values. `escape.json_line` writes it."""
    rows = []
    for sentence, shown in zip(
        shown_sentences(summary, all_sentences=all_sentences),
        shown_sentences(summary, all_sentences=all_sentences, hide_citations=hide_citations),
        strict=True,
    ):
        row: dict[str, Any] = {
            "index": sentence.index,
            "text": sentence.text,
            "start": sentence.start,
            "end": sentence.end,
            "section": list(sentence.section),
            "page": sentence.page,
            # Later digits depend on the processor.
            "score": round(float(sentence.score), 4),
            "rank": sentence.rank,
        }
        if all_sentences:
            row["selected"] = sentence.selected
        if sentence.source is not None:
            row["source"] = sentence.source
        if hide_citations:
            row["display"] = shown.text
        rows.append(row)

    record: dict[str, Any] = {
        "version": VERSION,
        "id": summary.id,
        "title": summary.title,
        "model": summary.model,
        "warnings": list(summary.warnings),
        "sentences": rows,
    }
    if summary.tokens is not None:
        record["tokens"] = summary.tokens
    if all_sentences and len(summary.documents) == 1:
        record["text"] = summary.documents[0].text
    elif all_sentences:
        record["sources"] = [{"id": document.id, "text": document.text} for document in summary.documents]
    return record
