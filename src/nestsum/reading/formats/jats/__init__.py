"""JATS, the XML in which journals and PubMed Central publish papers."""

from nestsum.document import Reason
from nestsum.errors import InputError
from nestsum.reading.blocks import Kind, Reading
from nestsum.reading.decoding import decode_with_warnings
from nestsum.reading.formats.jats.walker import Place, Walker
from nestsum.reading.markup.bylines import distinct
from nestsum.reading.markup.elements import Element, local_name, parse_xml, text_of
from nestsum.reading.markup.soup import page_label
from nestsum.reading.metadata import doi_in, year_in

_NOT_PRINTED = ("article-id", "journal-id", "counts", "custom-meta-group", "processing-meta", "self-uri")


def read_jats(data: bytes, encoding: str | None = None) -> Reading:
    text, warnings = decode_with_warnings(data, encoding, page_label(data))
    root = parse_xml(text.encode(), encoding="utf-8")
    del text
    articles = [root] if local_name(root) == "article" else root.findall(".//{*}article")
    if not articles or all(articles[0].find(f"{{*}}{part}") is None for part in ("front", "body")):
        raise InputError(
            f"this XML (<{local_name(root)}>) is not a JATS article: save the document as HTML or plain text"
        )
    if len(articles) > 1:
        raise InputError(f"the XML holds {len(articles)} articles: save each in a file of its own")
    article = articles[0]
    for element in article.iter("{*}*"):
        if element.tag[0] == "{":
            element.tag = local_name(element)
    walker = Walker()
    _write_front(walker, article)
    for part in article:
        if part.tag in ("body", "floats-group", "floats-wrap"):
            walker.block(part, Place())
        elif part.tag == "back":
            walker.block(part, Place(Kind.MATTER, Reason.STATEMENT))
        elif part.tag in ("sub-article", "response"):
            walker.block(part, Place(Kind.OMITTED, Reason.COMMENT))
    years = (year_in(text_of(year)) for year in article.iterfind("front/article-meta/pub-date/year"))
    return Reading(
        walker.flow.blocks,
        warnings + walker.warnings,
        authors=_authors(article),
        year=min(filter(None, years), default=None),
        doi=doi_in(text_of(article.find("front/article-meta/article-id[@pub-id-type='doi']"))),
    )


def _write_front(walker: Walker, article: Element) -> None:
    title = article.find("front/article-meta/title-group/article-title")
    abstracts = article.findall("front/article-meta/abstract")
    # Teasers, highlights and graphical abstracts carry a type; the abstract proper mostly has none.
    main = min(abstracts, key=lambda abstract: "abstract-type" in abstract.attrib, default=None)
    if title is not None:
        walker.block(title, Place(Kind.TITLE))
    for abstract in abstracts:
        walker.block(
            abstract, Place(Kind.ABSTRACT) if abstract is main else Place(Kind.MATTER, Reason.FRONT_MATTER)
        )
    for part in article.xpath("front/*/*[not(self::title-group)] | front/*/title-group/*"):  # type: ignore[union-attr]
        if part is not title and part not in abstracts and part.tag not in _NOT_PRINTED:  # type: ignore[union-attr]
            walker.block(part, Place(Kind.OMITTED, Reason.FRONT_MATTER))  # type: ignore[arg-type]


def _authors(article: Element) -> tuple[str, ...]:
    names = []
    for contributor in article.iterfind("front/article-meta/contrib-group/contrib"):
        group = next(contributor.iterancestors()).get("content-type", "author")
        name = next(contributor.iter("name", "string-name", "collab"), None)
        if (
            name is None
            or contributor.get("contrib-type", "editor" if "editor" in group else "author") != "author"
        ):
            continue
        parts = [text_of(name.find(part)) for part in ("given-names", "surname", "suffix")]
        # A group's element also lists its members.
        whole = "".join(name.xpath("text() | *[not(self::contrib-group or self::xref)]//text()"))  # type: ignore[arg-type]
        names.append(" ".join(parts) if parts[1] else whole)
    return distinct(names)
