"""In every format, each visible word is in a sentence, a heading, the title, the abstract or `omitted`."""

import itertools
import re
import textwrap
from collections import Counter

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markup_builder import epub, jats
from office_builder import add_slide, add_table, deck, message, mhtml, notebook, odt, saved
from outlines import assert_offsets_match
from pdf_builder import Pdf

from nestsum import read_bytes

# Each "@" becomes a word that stands nowhere else.
PIECES = [
    *(("heading", name) for name in ("Notes", "References", "Abstract", "Contents", "Funding", "Results")),
    *(("heading", name) for name in ("Keywords", "Acknowledgements", "The @ plan", "12")),
    ("paragraph", "The @ went to the @ before the frost. It was @ by noon."),
    ("paragraph", "The @ will close in the @ season"),
    ("paragraph", "We thank the @ for the loan of a @."),
    ("paragraph", "Roe, A. 1999. The @ of the @. River Notes 12."),
    ("paragraph", "Figure 2. A @ on the @."),
    ("paragraph", "Abstract: We counted the @."),
    ("paragraph", "Keywords: @, @"),
    ("paragraph", "where x is the @."),
    ("paragraph", "Port: @"),
    ("paragraph", "Ann @"),
    ("item", "mend the @"),
    ("item", "The @ must stay shut."),
    ("quote", "Never leave the @ open at night."),
    ("code", "count(@) = @"),
    ("table", "Sort @|Note @|@|The @ lost half of its crop."),
    ("table", "@|@|@|40"),
]
MADE_UP = re.compile(r"zu[a-z]{4}")

TAGS = {
    "heading": "<h2>{}</h2>",
    "paragraph": "<p>{}</p>",
    "item": "<ul><li>{}</li></ul>",
    "quote": "<blockquote><p>{}</p></blockquote>",
    "code": "<pre><code>{}</code></pre>",
    "table": "<table><tr><th>{}</th><th>{}</th></tr><tr><td>{}</td><td>{}</td></tr></table>",
}
JATS = TAGS | {
    "heading": "</sec><sec><title>{}</title>",
    "item": "<list><list-item><p>{}</p></list-item></list>",
    "quote": "<disp-quote><p>{}</p></disp-quote>",
    "code": "<code>{}</code>",
    "table": f"<table-wrap>{TAGS['table']}</table-wrap>",
}
MARKDOWN = {
    "heading": "## {}",
    "paragraph": "{}",
    "item": "- {}",
    "quote": "> {}",
    "code": "```\n{}\n```",
    "table": "| {} | {} |\n|---|---|\n| {} | {} |",
}
TEXT = MARKDOWN | {"heading": "{}", "item": "(a) {}", "quote": "    {}", "table": "{}      {}\n{}      {}"}
LATEX = {
    "heading": r"\section{{{}}}",
    "paragraph": "{}",
    "item": r"\begin{{itemize}}\item {}\end{{itemize}}",
    "quote": r"\begin{{quote}}{}\end{{quote}}",
    "code": "\\begin{{verbatim}}\n{}\n\\end{{verbatim}}",
    "table": r"\begin{{tabular}}{{ll}}{} & {} \\ \hline {} & {}\end{{tabular}}",
}
ROW = (
    "<table:table-row>"
    + "<table:table-cell><text:p>{}</text:p></table:table-cell>" * 2
    + "</table:table-row>"
)
ODT = {
    "heading": '<text:h text:outline-level="1">{}</text:h>',
    "paragraph": "<text:p>{}</text:p>",
    "item": "<text:list><text:list-item><text:p>{}</text:p></text:list-item></text:list>",
    "quote": "<text:p><draw:frame><draw:text-box><text:p>{}</text:p></draw:text-box></draw:frame></text:p>",
    "code": '<text:p text:style-name="Preformatted_20_Text">{}</text:p>',
    "table": f"<table:table>{ROW * 2}</table:table>",
}
RTF = {
    "heading": r"\pard\outlinelevel0 {}\par",
    "paragraph": r"\pard {}\par",
    "item": r"{{\listtext -\tab}}\pard\ls1 {}\par",
    "quote": r"\pard{{\shp{{\*\shpinst{{\shptxt {}}}}}}}\par",
    "code": r"\pard{{\*\annotation {}}}\par",
    "table": r"\trowd\cellx1\cellx2\intbl {}\cell {}\cell\row" * 2,
}
RST = {
    "heading": "{}\n" + "=" * 30,
    "paragraph": "{}",
    "item": "- {}",
    "quote": ".. note:: {}",
    "code": ".. code::\n\n   {}",
    "table": ".. list-table::\n" + "\n   * - {}\n     - {}" * 2,
}


def written(pieces, templates):
    return "\n\n".join(templates[kind].format(*text.split("|")) for kind, text in pieces)


def as_docx(pieces):
    document = docx.Document()
    styles = {"heading": "Heading 1", "item": "List Bullet", "quote": "Quote", "code": "macro"}
    for kind, text in pieces:
        if kind == "table":
            table = document.add_table(2, 2)
            for position, cell in enumerate(text.split("|")):
                table.cell(*divmod(position, 2)).text = cell
        else:
            document.add_paragraph(text, styles.get(kind))
    return saved(document)


def as_pptx(pieces):
    slides = deck()
    slide = add_slide(slides, "")
    for kind, text in pieces:
        if kind == "heading":
            slide = add_slide(slides, text)
        elif kind == "table":
            add_table(slide, text.split("|")[:2], text.split("|")[2:])
        else:
            frame = (
                slide.notes_slide.notes_text_frame if kind == "quote" else slide.placeholders[1].text_frame
            )
            frame.add_paragraph().text = text
    return saved(slides)


def as_thread(pieces):
    quoted = textwrap.indent(written(pieces[3:], TEXT), "> ", bool)
    return message(f"Hi Bo,\n{written(pieces[:3], TEXT)}\n\nBest,\nAnn\n\nBo wrote:\n{quoted}").as_bytes()


def as_subtitles(pieces):
    cues = textwrap.wrap(" ".join(text for _, text in pieces), 30)
    timed = (f"{at}\n00:{at:02}:00,000 --> 00:{at:02}:59,000\n{cue}" for at, cue in enumerate(cues, 1))
    return "\n\n".join(timed).encode()


def as_pdf(pieces):
    pdf = Pdf()
    for kind, text in pieces:
        if kind == "heading":
            pdf.heading(text)
        elif kind == "table":
            cells = text.split("|")
            for left, right in (cells[:2], cells[2:]):
                pdf.line(left)
                pdf.put(right, pdf.left + 200, pdf.y)
        else:
            pdf.paragraph(
                text, size=8 if kind in ("quote", "code") else 10, indent=20 * (kind != "paragraph")
            )
    return pdf.save()


WRITERS = {
    "txt": lambda pieces: written(pieces, TEXT).encode(),
    "wrapped.txt": lambda pieces: "\n".join(
        textwrap.fill(line, 40) for line in written(pieces, TEXT).split("\n") if line
    ).encode(),
    "md": lambda pieces: written(pieces, MARKDOWN).encode(),
    "html": lambda pieces: f"<html><body>{written(pieces, TAGS)}".encode(),
    "site.html": lambda pieces: (
        f"<html><body><nav><a href='/'>Home</a></nav><main>{written(pieces, TAGS)}</main><footer>Write to us."
    ).encode(),
    "epub": lambda pieces: epub({"a.xhtml": written(pieces[:3], TAGS), "b.xhtml": written(pieces[3:], TAGS)}),
    "xml": lambda pieces: jats(f"<sec>{written(pieces, JATS)}</sec>"),
    "tex": lambda pieces: (
        f"\\documentclass{{article}}\n\\begin{{document}}\n{written(pieces, LATEX)}\n\\end{{document}}"
    ).encode(),
    "docx": as_docx,
    "pdf": as_pdf,
    "pptx": as_pptx,
    "odt": lambda pieces: odt(written(pieces, ODT)),
    "rtf": lambda pieces: f"{{\\rtf1 {written(pieces, RTF)}}}".encode(),
    "rst": lambda pieces: written(pieces, RST).encode(),
    "ipynb": lambda pieces: notebook(*(written([piece], MARKDOWN) for piece in pieces)),
    "mhtml": lambda pieces: mhtml(written(pieces[:4], TAGS), written(pieces[4:], TAGS)),
    "eml": as_thread,
    "html.eml": lambda pieces: message(
        html=f"{written(pieces[:3], TAGS)}<blockquote>{written(pieces[3:], TAGS)}"
    ).as_bytes(),
    "srt": as_subtitles,
}
EXAMPLES = {"tex": 5, "rtf": 5, "rst": 5, "docx": 10, "pptx": 8, "pdf": 20, "mhtml": 10, "ipynb": 10}


@pytest.mark.parametrize("suffix", WRITERS)
def test_no_word_is_lost(suffix):
    @settings(max_examples=EXAMPLES.get(suffix, 40), deadline=None, derandomize=True)
    @given(st.lists(st.sampled_from(PIECES), min_size=6, max_size=20), st.booleans())
    def check(drawn, include_matter):
        words = ("zu" + "".join(letters) for letters in itertools.product("bdkmnrst", "aeiou", repeat=2))
        prose = ("paragraph", "The @ had kept the birds off the cherries for the whole of that long summer.")
        pieces = [(kind, re.sub("@", lambda _: next(words), text)) for kind, text in [*drawn, prose]]
        data = WRITERS[suffix](pieces)
        document = read_bytes(data, name=f"a.{suffix}", include_matter=include_matter, allow_empty=True)
        assert_offsets_match(document)

        placed = [document.title, *(section.title for section in document.sections)]
        placed += [one.text for one in document.sentences]
        placed += [one.text for one in document.omitted if one.reason != "repeat"]
        again = [one.text for one in document.omitted if one.reason == "repeat"]
        abstract = [sentence for paragraph in document.abstract for sentence in paragraph]
        expected, found = (
            Counter(re.findall(r"[a-z]{2,}", " ".join(texts).lower()))
            for texts in ([text for _, text in pieces], placed + again + abstract)
        )
        assert not expected - found
        assert max(Counter(MADE_UP.findall(" ".join(placed))).values()) == 1

    check()
