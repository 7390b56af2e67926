"""The authors, year and DOI that a file states in fields, such as front matter or a record's keys."""

import re
from collections.abc import Mapping
from typing import TypedDict

DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;]")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_BETWEEN_NAMES = re.compile(r"\s*(?:;|,? (?:and|&) )\s*")


class Stated(TypedDict):
    authors: tuple[str, ...]
    year: int | None
    doi: str


def stated_in(fields: Mapping[str, object]) -> Stated:
    """A field of another shape than expected counts as absent."""
    citation = fields.get("citation")
    doi = doi_in(_text(fields.get("doi") or (isinstance(citation, dict) and citation.get("doi"))))
    year = year_in(_text(fields.get("year") or fields.get("date") or fields.get("published")))
    authors = fields.get("authors") or fields.get("author")
    names = _split_names(authors) if isinstance(authors, str) else map(_name, _listed(authors))
    return Stated(
        authors=tuple(filter(None, (" ".join(name.split()) for name in names))),
        year=year,
        doi=doi,
    )


def doi_in(text: str) -> str:
    doi = found[0] if (found := DOI.search(text)) else ""
    return doi.removesuffix(")") if doi.count(")") > doi.count("(") else doi


def year_in(text: str) -> int | None:
    return int(found[0]) if (found := _YEAR.search(text)) else None


def _text(value: object) -> str:
    return "" if isinstance(value, list | dict) else str(value)


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _split_names(text: str) -> list[str]:
    names = []
    for part in _BETWEEN_NAMES.split(text):
        pieces = [piece for piece in part.split(",") if piece.strip()]
        # "Roe, Ann" is one person, and "Ann Roe, Bo Lund" two.
        names += pieces if all(len(piece.split()) > 1 for piece in pieces) else [part]
    return names


def _name(author: object) -> str:
    """A string, or fields as JOSS, Quarto and CITATION.cff write them."""
    name = author.get("name", author) if isinstance(author, dict) else author
    if isinstance(name, dict):
        keys = ("literal", "given", "given-names", "family", "family-names", "surname")
        return " ".join(name[key] for key in keys if isinstance(name.get(key), str))
    # Without pandoc's footnote for an affiliation.
    return name.partition("^[")[0] if isinstance(name, str) else ""
