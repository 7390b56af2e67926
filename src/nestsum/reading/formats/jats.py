"""JATS, the XML in which journals and PubMed Central publish papers."""

import re

from nestsum.document import Reason
from nestsum.errors import InputError
from nestsum.language.lists import word_set
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.markup.elements import Element, local_name, mathml_to_text, parse_xml, text_of
from nestsum.reading.markup.flow import Flow, is_citation_number
from nestsum.reading.markup.notation import displayed_tex, tex_to_text

_NOT_PROSE = {
    name: reason
    for reason, names in {
        Reason.CAPTION: "caption fig fig-group graphic inline-graphic media supplementary-material",
        Reason.FIGURE: "chem-struct-wrap alt-text long-desc",
        Reason.CODE: "code preformat",
        Reason.LABEL: "label object-id attrib index-term",
        Reason.FRONT_MATTER: "permissions sec-meta kwd-group",
        Reason.FOOTNOTE: "fn table-wrap-foot",
    }.items()
    for name in names.split()
}
_TABLES = word_set("array table table-wrap table-wrap-group")
_REASONS = {"ref": Reason.REFERENCE, "ref-list": Reason.REFERENCE, "fn-group": Reason.FOOTNOTE}
_MATTER = frozenset(["ack", "fn-group", "glossary", "notes", "ref-list", "bio", "sig-block"])
_MATTER_SECTION = re.compile(
    r"supplementary|data-avail|coi-|conflict|funding|ethics-stat|author-contrib", re.I
)
_BLOCKS = _MATTER | word_set(
    "p list list-item def-list disp-quote boxed-text statement speech verse-group ref"
)
_SPACED = frozenset(["break", "verse-line", "surname", "given-names", "name", "string-name", "pub-id"])
# Where a citation number is already set off: "[1, 2]", "(3)", "refs 4-6".
_BRACKETED = re.compile(r"(?:[\[(]|\brefs?\b\.?|\breferences?\b)(?:\d[a-z]?|[\s,;–‐−-]|and)*$", re.I)


def read_jats(data: bytes) -> Reading:
    root = parse_xml(data)
    articles = [root] if local_name(root) == "article" else root.findall(".//{*}article")
    if not articles or all(articles[0].find(f"{{*}}{part}") is None for part in ("front", "body")):
        raise InputError(
            f"this XML (<{local_name(root)}>) is not a JATS article: save the document as HTML or plain text"
        )
    if len(articles) > 1:
        raise InputError(f"the XML holds {len(articles)} articles: save each in a file of its own")
    article = articles[0]
    for element in article.iter("{*}*"):
        element.tag = local_name(element)
    walker = _Walker()
    walker.block(article.find("front/article-meta/title-group/article-title"), Kind.TITLE)
    abstracts = article.findall("front/article-meta/abstract")
    # Teasers, highlights and graphical abstracts carry a type; the abstract proper mostly has none.
    main = min(abstracts, key=lambda abstract: "abstract-type" in abstract.attrib, default=None)
    for abstract in abstracts:
        walker.block(abstract, Kind.ABSTRACT if abstract is main else Kind.MATTER)
    for part in article.iterfind("front/article-meta/*"):
        if part.tag in ("contrib-group", "aff", "author-notes", "kwd-group", "permissions", "trans-abstract"):
            walker.flow.omit(" ".join(map(str, part.itertext())), Reason.FRONT_MATTER)
    walker.reason = Reason.STATEMENT
    walker.block(article.find("body"), Kind.PARAGRAPH)
    walker.block(article.find("back"), Kind.MATTER)
    for part in article.iterfind("floats-group/*"):
        walker.floating(part)
    for part in article.iterchildren("sub-article", "response"):
        walker.flow.omit(_spaced_text(part), Reason.COMMENT)
    return Reading(walker.flow.blocks)


class _Walker:
    def __init__(self) -> None:
        self.flow = Flow()
        self.reason = Reason.FRONT_MATTER
        self._bold = self._lists = self._boxes = 0

    def block(self, element: Element | None, kind: Kind, level: int = 0) -> None:
        if element is not None:
            self._content(element, kind, level)
            self._end(kind, level)

    def _end(self, kind: Kind, level: int = 1) -> None:
        blocks, count = self.flow.blocks, len(self.flow.blocks)
        self.flow.end(kind, level, listed=self._lists > 0, reason=self.reason)
        # A box's heading would claim the text that follows the box.
        if self._boxes and len(blocks) > count and blocks[count].kind is Kind.HEADING:
            blocks[count] = Block(Kind.OMITTED, blocks[count].text, reason=Reason.LABEL)

    def floating(self, element: Element) -> None:
        """A table's rows, or the text of a figure or the like."""
        if element.tag == "tr":
            header = element.xpath("../../thead/tr[last()]/*")
            columns = tuple(map(text_of, header))  # type: ignore[arg-type]
            self.flow.row(map(_spaced_text, element), columns)
        elif element.tag in _TABLES or element.tag in ("tbody", "tfoot", "alternatives"):
            for child in element:
                self.floating(child)
        else:
            self.flow.omit(_spaced_text(element), _NOT_PROSE.get(element.tag, Reason.TABLE))

    def _content(self, element: Element, kind: Kind, level: int) -> None:
        self.flow.add(element.text, bold=self._bold > 0)
        for child in element:
            self._element(child, kind, level)
            self.flow.add(child.tail, bold=self._bold > 0)

    def _element(self, element: Element, kind: Kind, level: int) -> None:
        tag, flow = element.tag, self.flow
        if tag in _NOT_PROSE or tag in _TABLES:
            self.floating(element)
        elif tag == "sec":
            self._end(kind)
            if kind is Kind.PARAGRAPH and _MATTER_SECTION.match(element.get("sec-type", "")):
                kind = Kind.MATTER
            if kind is Kind.PARAGRAPH:
                self.block(element.find("title"), Kind.HEADING, level + 1)
            else:
                flow.omit(text_of(element.find("title")), Reason.LABEL)
            self.block(element, kind, level + 1)
        elif tag in _BLOCKS or tag == "def-item":
            if len(element) and element[0].tag == "disp-formula" and not (element.text or "").strip():
                flow.resume()
            else:
                self._end(kind)
            self._lists += tag == "list"
            self._boxes += tag == "boxed-text"
            outer, self.reason = self.reason, _REASONS.get(tag, self.reason)
            self.block(element, Kind.MATTER if tag in _MATTER else kind, level)
            self.reason = outer
            self._lists -= tag == "list"
            self._boxes -= tag == "boxed-text"
        elif tag == "term":
            flow.add(f"{text_of(element)}: ")
        elif tag == "def":
            for paragraph in element:
                self._content(paragraph, kind, level)
                flow.add(" ")
        elif tag == "disp-formula":
            flow.resume()
            flow.formula(_formula(element))
        elif tag != "title":
            self._inline(element, kind, level)
        elif element.getparent().tag != "sec":  # type: ignore[union-attr]
            flow.omit(text_of(element), Reason.LABEL)

    def _inline(self, element: Element, kind: Kind, level: int) -> None:
        tag, flow = element.tag, self.flow
        if tag == "math":
            flow.inline_formula(mathml_to_text(element))
        elif tag == "tex-math":
            flow.inline_formula(tex_to_text(_tex(element)))
        elif tag == "alternatives":
            forms = element.findall("math") + element.findall("tex-math") + element.findall("textual-form")
            for form in forms[:1]:
                self._inline(form, kind, level)
        elif tag in ("xref", "sup"):
            self._mark(element, kind, level)
        else:
            self._bold += tag == "bold"
            self._content(element, kind, level)
            self._bold -= tag == "bold"
            if tag in _SPACED or element.getparent().tag == "element-citation":  # type: ignore[union-attr]
                flow.add(" ")

    def _mark(self, element: Element, kind: Kind, level: int) -> None:
        """A cross-reference or a superscript: publishers nest the two either way round, or use one alone."""
        text = text_of(element)
        targets = {xref.get("ref-type") for xref in element.iter("xref")}
        is_raised = element.tag == "sup" or element.find(".//sup") is not None
        if targets and targets <= {"fn", "author-notes", "table-fn", "aff"} and len(text) < 5:
            self.flow.omit(text, Reason.FOOTNOTE)
        elif "bibr" in targets and is_citation_number(text) and not _BRACKETED.search(self.flow.tail()):
            self.flow.citation(text)
        elif is_raised and "bibr" in targets:
            self.flow.add(f" {text}" if self.flow.tail()[-1:].isalpha() else text)
        elif element.tag == "sup":
            self.flow.superscript(text)
        else:
            self._content(element, kind, level)


def _tex(element: Element) -> str:
    """PubMed Central wraps each formula in a whole LaTeX document."""
    return text_of(element).rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]


def _spaced_text(element: Element) -> str:
    text = (element.text or "") + "".join(f"{_spaced_text(child)}{child.tail or ''}" for child in element)
    return (
        f" {text} "
        if element.tag in _BLOCKS or element.tag in ("title", "label", "th", "td", "break")
        else text
    )


def _formula(formula: Element) -> str:
    if (math := formula.find(".//math")) is not None:
        return mathml_to_text(math)
    tex = formula.find(".//tex-math")
    return text_of(formula) if tex is None else displayed_tex(_tex(tex))
