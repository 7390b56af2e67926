"""The reading view as a page that needs no other file, and as a part of a notebook."""

import secrets
from collections.abc import Sequence

from nestsum.render.templating import bundle, fill
from nestsum.render.view import View
from nestsum.summary import Summary

# A notebook stores every output, so it does not get a whole book.
_MOST_SENTENCES_IN_A_NOTEBOOK = 2000


def summary_page(summaries: Sequence[Summary], *, hide_citations: bool = False) -> str:
    """One page, with a view of each summary."""
    views = [
        View(summary, f"d{number}-" if number else "", hide_citations=hide_citations)
        for number, summary in enumerate(summaries)
    ]
    return fill(
        "render/templates/summaries.html",
        title=views[0].title if len(views) == 1 else f"{len(views):,} summaries",
        views=views,
        script=bundle("render/assets/scripts/saved.js"),
    )


def summary_fragment(summary: Summary) -> str:
    """With no script, and with ids of its own, as it shares a page with other outputs."""
    return fill(
        "render/templates/notebook.html",
        view=View(summary, f"n{secrets.token_hex(4)}-"),
        with_document=len(summary.all_sentences) <= _MOST_SENTENCES_IN_A_NOTEBOOK,
    )
