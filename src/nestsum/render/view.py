"""The markup of the reading view. It is complete without a script; assets/view.js makes it live."""

from collections.abc import Iterator
from dataclasses import dataclass

from nestsum.document import Paragraph
from nestsum.render.escape import html_text
from nestsum.render.grouping import passages, shown_sentences
from nestsum.render.wording import counted
from nestsum.selection.budget import count_words
from nestsum.summary import Summary, SummarySentence

_MOST_BARS, _BAR_HEIGHT, _LOWEST_BAR = 150, 100, 6
_NARROWEST_LABEL = 0.04
_SLIDER_RANGE = 40


def view_title(summary: Summary) -> str:
    return summary.title or (summary.id if summary.id not in ("", "-") else "Summary")


@dataclass(frozen=True)
class _Part:
    """A section, or a source of a merged summary. It starts at the sentence in position `start`."""

    title: str
    depth: int
    place: str
    start: int
    paragraphs: tuple[Paragraph, ...]


class View:
    """Every id begins with `prefix`, so that several views can share a page."""

    def __init__(self, summary: Summary, prefix: str, hide_citations: bool) -> None:
        self._summary, self._prefix = summary, prefix
        self._sentences = shown_sentences(summary, all_sentences=True, hide_citations=hide_citations)
        self._parts = list(self._find_parts())

    def whole(self) -> str:
        pieces = [
            self._header(),
            f'<div class="ns-bar">{self._controls()}{self._strip()}</div>',
            f'<div class="ns-panes">{self._digest(linked=True)}{self._outline()}{self._document()}</div>',
        ]
        return '<div class="nestsum">\n' + "\n".join(pieces) + "\n</div>"

    def embedded(self, *, with_document: bool) -> str:
        pieces = [self._header(), self._digest(linked=with_document)]
        if with_document:
            pieces += [self._strip(), self._document()]
        else:
            pieces.append('<p class="ns-facts">For the document, save format_summary(summary, "html").</p>')
        # The other classes keep a notebook from typesetting what stands between dollar signs.
        return (
            '<div class="nestsum ns-embedded tex2jax_ignore mathjax_ignore">' + "\n".join(pieces) + "</div>"
        )

    def _find_parts(self) -> Iterator[_Part]:
        start = 0
        for document in self._summary.documents:
            source = self._sentences[start].source
            above = () if source is None else (source,)
            if source is not None:
                yield _Part(document.title or source, 1, source, start, ())
            for section in document.sections:
                path = [name for name in (*above, *section.path) if name]
                yield _Part(section.title, max(len(path), 1), " › ".join(path), start, section.paragraphs)
                start += sum(map(len, section.paragraphs))

    def _header(self) -> str:
        summary, title = self._summary, view_title(self._summary)
        words = sum(count_words(sentence.text) for sentence in summary.all_sentences)
        facts = [counted(len(self._sentences), "sentence"), counted(words, "word"), f"model {summary.model}"]
        if summary.id not in ("", "-", title):
            facts.insert(0, summary.id)
        warnings = "".join(f'<p class="ns-warning">{html_text(warning)}</p>' for warning in summary.warnings)
        return (
            f'<header><h1 dir="auto">{html_text(title)}</h1>'
            f'<p class="ns-facts">{html_text(" · ".join(facts))}</p>{warnings}</header>'
        )

    def _controls(self) -> str:
        chosen = len(self._summary.sentences)
        # Repeats rank last, and are never chosen.
        most = max(chosen, len({sentence.text for sentence in self._summary.all_sentences}))
        reach = min(most, max(_SLIDER_RANGE, 2 * chosen))
        return (
            '<div class="ns-controls" hidden>'
            f'<label class="ns-slider">Length <input type="range" min="1" max="{reach}" value="{chosen}" '
            'autocomplete="off"></label>'
            f'<label class="ns-count"><input type="number" min="1" max="{most}" value="{chosen}" '
            'autocomplete="off" aria-label="Number of sentences"><span></span></label>'
            '<span class="ns-key" aria-hidden="true">Bars show importance along the document</span>'
            '<span class="ns-actions"><button type="button" class="ns-copy" aria-live="polite">Copy</button>'
            "</span></div>"
        )

    def _strip(self) -> str:
        """A bar for each sentence or, in a long document, for the best of each run of them."""
        sentences, total = self._sentences, len(self._sentences)
        count = min(total, _MOST_BARS)
        top = max(sentence.score for sentence in sentences) or 1
        bars = []
        for bar in range(count):
            run = range(bar * total // count, (bar + 1) * total // count)
            first = min(run, key=lambda position: sentences[position].rank)
            share = max(sentences[position].score for position in run) / top
            height = round(_LOWEST_BAR + (_BAR_HEIGHT - _LOWEST_BAR) * max(share, 0))
            chosen = ' class="ns-chosen"' if sentences[first].selected else ""
            bars.append(
                f'<a href="#{self._prefix}s{first}" tabindex="-1" data-rank="{sentences[first].rank}"'
                f'{chosen} style="--height:{height}%"></a>'
            )
        tops = [part for part in self._parts if part.depth == 1 and part.title]
        ends = [*(part.start for part in tops[1:]), total]
        labels = (
            f'<span style="left:{part.start / total:.2%};width:{(end - part.start) / total:.2%}">'
            f"<span>{html_text(part.title)}</span></span>"
            for part, end in zip(tops, ends, strict=False)
            if (end - part.start) / total >= _NARROWEST_LABEL
        )
        return (
            '<div class="ns-strip" role="img" aria-label="Importance along the document" '
            'title="Importance along the document">'
            f'<div class="ns-bars" aria-hidden="true">{"".join(bars)}</div>'
            f'<div class="ns-labels">{"".join(labels)}</div></div>'
        )

    def _digest(self, *, linked: bool) -> str:
        chosen = tuple(sentence for sentence in self._sentences if sentence.selected)
        positions = (position for position, sentence in enumerate(self._sentences) if sentence.selected)
        blocks = []
        for passage in passages(chosen):
            if passage.heading:
                blocks.append(f'<h3 dir="auto">{html_text(passage.heading)}</h3>')
            items = []
            for sentence in passage.sentences:
                link = f' href="#{self._prefix}s{next(positions)}"' if linked else ""
                page = f" <small>p. {sentence.page}</small>" if sentence.page else ""
                items.append(f'<li><a{link} dir="auto">{html_text(sentence.text)}{page}</a></li>')
            blocks.append(f"<ul>{''.join(items)}</ul>")
        return (
            '<section class="ns-summary" aria-label="Summary"><h2 class="ns-label">Summary</h2>'
            f"<div>{''.join(blocks)}</div></section>"
        )

    def _outline(self) -> str:
        items = []
        for number, part in enumerate(self._parts):
            if part.title:
                end = part.start + sum(map(len, part.paragraphs))
                chosen = sum(sentence.selected for sentence in self._sentences[part.start : end])
                items.append(
                    f'<li style="--depth:{min(part.depth, 4) - 1}"><a href="#{self._prefix}h{number}">'
                    f'<span dir="auto">{html_text(part.title)}</span> <b>{chosen or ""}</b></a></li>'
                )
        if not items:
            return ""
        return (
            '<nav class="ns-outline" aria-label="Outline"><details open>'
            '<summary class="ns-label">Outline</summary>'
            f"<ul>{''.join(items)}</ul></details></nav>"
        )

    def _document(self) -> str:
        lines = ['<article class="ns-document" aria-label="Document"><h2 class="ns-label">Document</h2>']
        for number, part in enumerate(self._parts):
            lines.append(f'<section id="{self._prefix}h{number}" data-place="{html_text(part.place)}">')
            if part.title:
                tag = f"h{min(part.depth + 2, 6)}"
                lines.append(f'<{tag} dir="auto">{html_text(part.title)}</{tag}>')
            start = part.start
            for paragraph in part.paragraphs:
                spans = (
                    self._span(position, self._sentences[position])
                    for position in range(start, start + len(paragraph))
                )
                lines.append(f'<p dir="auto">{" ".join(spans)}</p>')
                start += len(paragraph)
            lines.append("</section>")
        return "\n".join([*lines, "</article>"])

    def _span(self, position: int, sentence: SummarySentence) -> str:
        text = html_text(sentence.text)
        page = f' data-page="{sentence.page}"' if sentence.page else ""
        content = f"<mark>{text}</mark>" if sentence.selected else text
        return f'<span id="{self._prefix}s{position}" data-rank="{sentence.rank}"{page}>{content}</span>'
