"""What a heading's name says about its section."""

import re
from enum import Enum, auto


class Name(Enum):
    BODY = auto()
    STANDARD = auto()
    """A usual part of a paper's body, and so also a label in a structured abstract."""
    APPENDIX = auto()
    ABSTRACT = auto()
    SUMMARY = auto()
    """The abstract if it opens a paper, and otherwise body."""
    KEYWORDS = auto()
    CONTENTS = auto()
    REFERENCES = auto()
    MATTER = auto()
    STATEMENT = auto()
    """A declaration in a paper, but a topic in a policy: "Conflicts of interest"."""
    FUNDING = auto()
    MATTER_AT_EDGE = auto()
    """Matter at the start or end of a document, but an ordinary topic in its middle."""


# Each line is one or more whole headings, in lower case.
_PATTERNS = {
    Name.ABSTRACT: """
        (structured )?abstract|a b s t r a c t
        résumé|resumen|resumo|kurzfassung|摘 ?要|要旨|аннотация
    """,
    Name.SUMMARY: "summary|synopsis|zusammenfassung|samenvatting",
    Name.KEYWORDS: """
        key ?words?( and phrases)?|index terms|ccs concepts|(jel|msc|pacs) (classification|codes?|numbers?)
        mots[- ]clés|palabras clave|schlüsselwörter|关键词|キーワード
    """,
    Name.CONTENTS: """
        (table of )?contents|toc|list of (figures|tables|illustrations)|illustrations
        inhalt(sverzeichnis)?|inhoud(sopgave)?|table des matières|sommaire|índice|目 ?录|目次
    """,
    Name.REFERENCES: """
        ((normative|informative|selected|select|cited|additional|supplementary) )?(references|bibliography)
        references (cited|and (notes|further reading|footnotes))|notes and references
        reference list|list of references|(works|literature|sources) cited
        literatur(verzeichnis)?|références|bibliographie|referencias|bibliograf[ií]a|referências
        参考文献|список литературы
    """,
    Name.MATTER: """
        acknowledge?ments?( and [a-z ]+)?|danksagung|remerciements|agradecimientos|dankwoord|致 ?谢|謝辞
        (authors?'?s?|credit authorship) contributions?( statement)?|about the authors?|corresponding authors?
        (author|editor|contributor)(s|'s|s')? (address(es)?|details|information|affiliations?|biograph(y|ies))
        (data|code|software)( and (code|materials?))? (availability|accessibility|sharing) statement
        availability of (supporting )?data( and materials?)?|additional files?
        (electronic )?(supplementary|supplemental) (materials?|information|data|files?)
        funding statement|role of the funding source
        ethics approval and consent to participate|consent for publication
        (institutional review board|informed consent) statement
        publisher'?s note|orcid( ids?)?|article (info|history)|pre-publication history
        provenance and peer review|(neurips )?paper checklist|graphical abstract|author summary|elife digest
        foot ?notes?|end ?notes|external links|transcriber'?s notes?|colophon
        status of this (memo|document)|(full )?copyright (notice|statement)
    """,
    Name.STATEMENT: """
        (potential )?(conflicts? of|competing( financial)?|conflicting) interests?( statement| disclosures?)?
        (declarations?|disclosures?) of (potential )?(conflicts? of |competing |conflicting )?interests?
        (data|code|software)( and (code|materials?))? (availability|accessibility)
        availability of (data|code) and (code|data|materials?)
        supporting (materials?|information|data|files?)
        funding information|financial disclosures?|grant support
    """,
    Name.FUNDING: "funding( sources?)?|sources? of (funding|support)|financial support",
    Name.MATTER_AT_EDGE: """
        notes|(list of )?abbreviations|(general )?index( (of|to) [a-z ]+)?|see also|further reading
        disclosures?( statement)?|declarations?|disclaimer|licen[cs]e|copyright|open access|peer review
        sources|citations?|credits|contributors|authors?|affiliations?|correspondence
        ethic(s|al) (approval|statement|declarations?)|(patient|informed) consent|data sharing
        additional information|highlights|dedication
    """,
    Name.APPENDIX: r"(appendix|appendices|annex)\b.*",
    Name.STANDARD: """
        introduction|background|objectives?|aims?|purpose|context|main( text)?
        (materials? and )?methods?|design|setting|participants|interventions?|(main )?outcome measures
        results|findings|discussion|conclusions?|interpretation|trial registration
    """,
}
_NAMES = re.compile(
    "|".join(
        f"(?P<{name.name}>{'|'.join(map(str.strip, lines.strip().splitlines()))})"
        for name, lines in _PATTERNS.items()
    )
)
_NUMBER = re.compile(r"\W*(?:(?:[A-Z]\.)?\d+(?:\.\d+)*[.):]?|(?:Appendix )?(?:[IVX]+|[A-Z])[.):](?= ))?\s*")
_RUN_IN = re.compile(
    r"\W{0,3}([^\W\d][\w'’& -]{1,60}?)[*_]{0,2} ?(?:[:：—–]|[.-](?=\s))[*_]{0,2}\s*(?=\S)",
)


def name_of(heading: str) -> Name:
    words = " ".join(heading[:200].split())
    words = _NUMBER.sub("", words, count=1).lower().replace("’", "'").replace("&", "and").rstrip(" .:：*_")
    match = _NAMES.fullmatch(words)
    return Name[match.lastgroup] if match and match.lastgroup else Name.BODY


def run_in_name(paragraph: str) -> tuple[Name, int]:
    """The name of a label that opens a paragraph, as in "Funding: ...", and where the label ends."""
    match = _RUN_IN.match(paragraph)
    return (name_of(match[1]), match.end()) if match else (Name.BODY, 0)
