import pytest
from markup_builder import epub, headings, texts

from nestsum.errors import InputError
from nestsum.reading.blocks import Kind
from nestsum.reading.formats.epub import read_epub

CHAPTERS = {"b one.xhtml": "<h1>Spring</h1><p>Eels came.</p>", "a.xhtml": "<h1>Autumn</h1><p>Eels left.</p>"}


def encryption(path):
    return {"META-INF/encryption.xml": f'<encryption><CipherReference URI="{path}"/></encryption>'}


def test_chapters_come_in_the_order_of_the_spine():
    reading = read_epub(epub(CHAPTERS))
    assert texts(reading, Kind.TITLE) == ["The Weir"]
    assert headings(reading) == [("Spring", 1), ("Autumn", 1)]
    assert texts(reading) == ["Eels came.", "Eels left."]


def test_contents_and_licence_pages_are_not_body():
    pages = {
        "p1.xhtml": "<p>For my mother.</p>",
        "p2.xhtml": "<p>First printed in spring. All rights reserved.</p>",
        "p3.xhtml": '<nav epub:type="toc"><p>Spring comes.</p></nav>',
        **CHAPTERS,
        "p4.xhtml": '<section epub:type="colophon"><h1>Type</h1><p>It was set by hand.</p></section>',
        "license.xhtml": "<h1>Terms</h1><p>This license lets you copy it.</p>",
    }
    reading = read_epub(epub(pages, guide='<reference type="dedication" href="p1.xhtml"/>'))
    assert texts(reading) == ["Eels came.", "Eels left."]
    assert headings(reading) == [("Spring", 1), ("Autumn", 1)]


def test_the_title_page_and_the_advertisements_of_an_old_book_are_not_body():
    story = "Eels came. " * 50
    page = (
        "<p>Mill Press, London</p><h2>Contents</h2>"
        f"<h2>Spring</h2><p>{story}</p><p>THE END</p><p>Buy our other books.</p>"
    )
    assert texts(read_epub(epub({"a.xhtml": page}))) == [story.strip()]


def test_page_numbers_and_notes_stay_out_of_sentences():
    page = (
        '<p>Eels <span epub:type="pagebreak">12</span>came.<a epub:type="noteref" href="#n">1</a></p>'
        '<aside epub:type="footnote"><p>Only at night.</p></aside>'
    )
    reading = read_epub(epub({"a.xhtml": page}))
    assert (texts(reading), texts(reading, Kind.MATTER)) == (["Eels came."], ["Only at night."])


def test_the_contents_name_chapters_that_have_no_heading():
    label = "<navLabel><text>1. Spring</text></navLabel>"
    ncx = f'<ncx><navPoint>{label}<content src="a.xhtml#top"/></navPoint></ncx>'
    book = epub(
        {"a.xhtml": '<p class="big">Spring</p><p>Eels came.</p>'},
        manifest='<item id="ncx" href="toc.ncx"/>',
        extra={"book/toc.ncx": ncx},
    )
    reading = read_epub(book)
    assert (headings(reading), texts(reading)) == ([("1. Spring", 1)], ["Eels came."])


def test_a_missing_chapter_is_reported():
    reading = read_epub(epub(CHAPTERS | {"a.xhtml": None}))
    assert texts(reading) == ["Eels came."]
    assert reading.warnings == ["the chapter 'book/a.xhtml' is missing from the EPUB"]


def test_drm_is_refused_but_obfuscated_fonts_are_not():
    with pytest.raises(InputError, match="DRM"):
        read_epub(epub(CHAPTERS, extra=encryption("book/b%20one.xhtml")))
    assert len(texts(read_epub(epub(CHAPTERS, extra=encryption("book/serif.otf"))))) == 2


def test_cdata_is_text():
    assert texts(read_epub(epub({"a.xhtml": "<p>Eels <![CDATA[& <pike>]]> came.</p>"}))) == [
        "Eels & <pike> came."
    ]


def test_a_files_name_is_no_evidence_against_a_chapter():
    pages = CHAPTERS | {"copyright.xhtml": "<h1>Who owns a map</h1><p>The law gives it to its maker.</p>"}
    assert texts(read_epub(epub(pages)))[-1] == "The law gives it to its maker."


def test_the_books_stylesheet_marks_headings_and_struck_words():
    book = epub(
        {"a.xhtml": '<p>Eels came.</p><p class="c1">Autumn</p><p>They <i class="c2">stayed</i> left.</p>'},
        head='<link rel="stylesheet" href="look.css"/>',
        extra={"book/look.css": ".c1 { font-size: 1.5em } .c2 { text-decoration: line-through }"},
    )
    reading = read_epub(book)
    assert ([text for text, _ in headings(reading)], texts(reading)) == (
        ["Autumn"],
        ["Eels came.", "They left."],
    )


def test_chapters_carry_their_titles_and_a_title_page_has_no_headings():
    story = "<p>The eels came up the river by night.</p>"
    page = (
        "<h1>The Weir</h1><h2>A Tale</h2><h2>by Tom Weir</h2>"
        f'<h2 id="one">1</h2>{story}<h2>2</h2><p>This one is old.</p><h3>The Flood</h3>{story * 2}'
        f'<h2>3</h2>{story * 3}<h3>Afterwards</h3>{story}<p id="four">Low water</p>{story}'
    )
    links = '<li><a href="a.xhtml#one">The Run</a></li><li><a href="a.xhtml#four">4. Low Water</a></li>'
    book = epub(
        {"a.xhtml": page},
        manifest='<item id="nav" href="nav.xhtml" properties="nav"/>',
        extra={"book/nav.xhtml": f"<nav><ol>{links}</ol></nav>"},
    )
    titles = [text for text, _ in headings(read_epub(book))]
    assert titles == ["1 The Run", "2 The Flood", "3", "Afterwards", "4. Low Water"]


def test_the_package_gives_authors_year_and_doi():
    metadata = (
        '<dc:creator>Tom Weir</dc:creator><dc:creator id="t">Ines Sousa</dc:creator>'
        '<meta refines="#t" property="role">trl</meta><dc:date event="modification">2020</dc:date>'
        "<dc:date>1999-05</dc:date><dc:identifier>urn:doi:10.1234/weir</dc:identifier>"
    )
    reading = read_epub(epub(CHAPTERS, metadata=metadata))
    assert (reading.authors, reading.year, reading.doi) == (("Tom Weir",), 1999, "10.1234/weir")
