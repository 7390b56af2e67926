"""From a Summary or a Document to the text that is shown or stored."""

from nestsum.errors import OptionError
from nestsum.render.escape import json_line
from nestsum.render.record import summary_record
from nestsum.render.text import summary_markdown, summary_text
from nestsum.summary import Summary

__all__ = ["format_summary", "summary_record"]


def format_summary(
    summary: Summary, format: str = "text", *, all_sentences: bool = False, hide_citations: bool = False
) -> str:
    """A summary as "text" (one sentence a line), "markdown", "json" (one line) or "html" (a whole page).

    There is no final line break.
    `all_sentences` also lists the sentences left out, and marks the chosen ones. `hide_citations` takes
    markers such as "[3]" out of what is shown; in JSON it adds `display`, and `text` stays as it was.
    """
    if format == "text":
        return summary_text(summary, all_sentences=all_sentences, hide_citations=hide_citations)
    if format == "markdown":
        return summary_markdown(summary, all_sentences=all_sentences, hide_citations=hide_citations)
    if format == "json":
        return json_line(summary_record(summary, all_sentences=all_sentences, hide_citations=hide_citations))
    if format == "html":
        from nestsum.render.page import summary_page

        return summary_page([summary], hide_citations=hide_citations)
    raise OptionError(f"there is no format {format!r}: use text, markdown, json or html")
