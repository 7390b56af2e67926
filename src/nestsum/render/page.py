"""The reading view as a page that needs no other file, and as a part of a notebook."""

import base64
import hashlib
import secrets
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from nestsum.render.escape import html_text
from nestsum.render.view import View, view_title
from nestsum.summary import Summary

# A notebook stores every output, so it does not get a whole book.
_MOST_SENTENCES_IN_A_NOTEBOOK = 2000


@cache
def asset(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")


def summary_page(summaries: Sequence[Summary], *, hide_citations: bool = False) -> str:
    """One page, with a view of each summary."""
    views = (
        View(summary, f"d{number}-" if number else "", hide_citations).whole()
        for number, summary in enumerate(summaries)
    )
    title = view_title(summaries[0]) if len(summaries) == 1 else f"{len(summaries):,} summaries"
    script = (
        asset("view.js")
        + "\ndocument.querySelectorAll('.nestsum').forEach((view) => new ReadingView(view));\n"
    )
    return html_page(title, "<main>\n" + "\n".join(views) + "\n</main>", asset("view.css"), script)


def html_page(title: str, body: str, style: str, script: str, *, may_fetch: bool = False) -> str:
    """Its policy lets the page run this one script, and load nothing."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data:; "
        f"base-uri 'none'; form-action 'none'" + ("; connect-src 'self'" if may_fetch else "")
    )
    icon = base64.b64encode(asset("icon.svg").encode()).decode()
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en" class="nestsum-page">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
            f'<link rel="icon" href="data:image/svg+xml;base64,{icon}">',
            f"<title>{html_text(title)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
            body,
            f"<script>{script}</script>\n</body>\n</html>",
        ]
    )


def summary_fragment(summary: Summary) -> str:
    """With no script, and with ids of its own, as it shares a page with other outputs."""
    view = View(summary, f"n{secrets.token_hex(4)}-", hide_citations=False)
    is_short = len(summary.all_sentences) <= _MOST_SENTENCES_IN_A_NOTEBOOK
    return f"<style>{asset('view.css')}</style>\n{view.embedded(with_document=is_short)}"
