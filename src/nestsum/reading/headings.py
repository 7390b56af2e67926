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
    FUNDING = auto()
    MATTER_AT_EDGE = auto()
    """Matter at the start or end of a document, but an ordinary topic in its middle."""


_PATTERNS = {
    Name.ABSTRACT: "(structured )?abstract|a b s t r a c t|résumé|resumen|resumo|kurzfassung|摘 ?要|要旨|аннотация",
    Name.SUMMARY: "summary|synopsis|zusammenfassung|samenvatting",
    Name.KEYWORDS: (
        "key ?words?( and phrases)?|index terms|ccs concepts|(jel|msc|pacs) (classification|codes?|numbers?)"
        "|mots[- ]clés|palabras clave|schlüsselwörter|关键词|キーワード"
    ),
    Name.CONTENTS: (
        "(table of )?contents|toc|list of (figures|tables|illustrations)|illustrations"
        "|inhalt(sverzeichnis)?|inhoud(sopgave)?|table des matières|sommaire|índice|目 ?录|目次"
    ),
    Name.REFERENCES: (
        "((normative|informative|selected?|cited|additional|supplementary) )?(references|bibliography)"
        "( cited| and (notes|further reading|footnotes))?|reference list|list of references|notes and references"
        "|(works|literature|sources) cited|literatur(verzeichnis)?|références|bibliographie|referencias"
        "|bibliograf[ií]a|referências|参考文献|список литературы"
    ),
    Name.MATTER: (
        "acknowledge?ments?( and [a-z ]+)?|(authors?'?s?|credit authorship) contributions?( statement)?"
        "|((declarations?|disclosures?|statement) of )?(potential )?"
        "(conflicts? of|competing( financial)?|conflicting) interests?( statements?| disclosures?)?"
        "|declarations? of interests?|(data|code|software)( and (code|materials?))? (availability|accessibility)"
        "( statement)?|data sharing statement|availability of (supporting )?data( and materials?)?"
        "|(electronic )?(supplementary|supplemental|supporting) (materials?|information|data|files?)"
        "|additional files?|(funding|financial) (statement|information|disclosures?)|grant support"
        "|role of the funding source|ethics approval and consent to participate|consent for publication"
        "|(institutional review board|informed consent) statement|publisher'?s note|orcid( ids?)?"
        "|(author|editor|contributor)(s|'s|s')? (address(es)?|details|information|affiliations?|biograph(y|ies))"
        "|about the authors?|corresponding authors?|article (info|history)|pre-publication history"
        "|foot ?notes?|end ?notes|status of this (memo|document)|(full )?copyright (notice|statement)"
        "|graphical abstract|author summary|elife digest|transcriber'?s notes?|colophon|external links"
        "|provenance and peer review|(neurips )?paper checklist"
        "|danksagung|remerciements|agradecimientos|dankwoord|致 ?谢|謝辞"
    ),
    Name.FUNDING: "funding( sources?)?|sources? of (funding|support)|financial support",
    Name.MATTER_AT_EDGE: (
        "notes|(list of )?abbreviations|disclosures?( statement)?|declarations?|disclaimer|licen[cs]e|copyright"
        "|(general )?index( (of|to) [a-z ]+)?|see also|further reading|sources|citations?|credits|contributors"
        "|authors?|affiliations?|correspondence|ethic(s|al) (approval|statement|declarations?)|data sharing"
        "|(patient|informed) consent|additional information|open access|highlights|dedication|peer review"
    ),
    Name.APPENDIX: r"(appendix|appendices|annex)\b.*",
    Name.STANDARD: (
        "introduction|background|objectives?|aims?|purpose|context|design|setting|participants|interventions?"
        "|(materials? and )?methods?|results|findings|discussion|conclusions?|interpretation|main( text)?"
        "|(main )?outcome measures|trial registration"
    ),
}
_NAMES = re.compile("|".join(f"(?P<{name.name}>{pattern})" for name, pattern in _PATTERNS.items()))
_NUMBER = re.compile(r"\W*(?:(?:[A-Z]\.)?\d+(?:\.\d+)*[.):]?|(?:Appendix )?(?:[IVX]+|[A-Z])[.):](?= ))?\s*")
_RUN_IN = re.compile(
    r"\W{0,3}([^\W\d][\w'’& -]{1,60}?)[*_]{0,2} ?(?:[:：—–]|\.(?=\s)|-(?=\s))[*_]{0,2}\s*(?=\S)"
)


def name_of(heading: str) -> Name:
    words = " ".join(heading[:200].split())
    words = _NUMBER.sub("", words, count=1).lower().replace("’", "'").replace("&", "and").rstrip(" .:：*_")
    match = _NAMES.fullmatch(words)
    return Name[match.lastgroup] if match and match.lastgroup else Name.BODY


def run_in_name(paragraph: str) -> tuple[Name, int]:
    """The name of a label that opens a paragraph, as in "Funding: ...", and where the text after it starts."""
    match = _RUN_IN.match(paragraph)
    return (name_of(match[1]), match.end()) if match else (Name.BODY, 0)
