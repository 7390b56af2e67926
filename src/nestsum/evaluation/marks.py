"""What a reader would ask of a summary, measured against people's marks and the reference's numbers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nestsum.document import Document
from nestsum.features.roles.numbers import numbers_of
from nestsum.features.terms import terms_of

if TYPE_CHECKING:
    from nestsum.evaluation.systems import Extract

MEASURES = {
    "aim": "Aim",
    "result": "Result",
    "conclusion": "Conclusion",
    "items": "Items",
    "evidence": "Evidence",
    "keys": "Keys",
    "limitations": "Limitations",
    "numbers": "Numbers",
}
ITEMS = {"aim": {"2b"}, "result": {"17a", "17b"}, "conclusion": {"22"}}
"""By their codes in the CONSORT checklist."""
_FEWEST_NUMBERS, _WANTED_NUMBERS = 4, 2


def outcomes(extract: "Extract", document: Document) -> dict[str, Sequence[bool]]:
    """For each measure that the document can tell: a yes or no for the summary, or for each sentence."""
    found: dict[str, Sequence[bool]] = {}
    wanted = _numbers([text for part in document.reference for text in part])
    if len(wanted) >= _FEWEST_NUMBERS:
        found["numbers"] = [len(wanted & _numbers(extract.sentences)) >= _WANTED_NUMBERS]
    if (marks := document.marks) is None:
        return found
    for name, codes in ITEMS.items():
        if holders := {index for index, own in enumerate(marks.items) if not codes.isdisjoint(own)}:
            found[name] = [not holders.isdisjoint(extract.indices)]
    # Where sentences have roles, the questions ask for those, and not for findings.
    if marks.evidence and not marks.roles:
        found["evidence"] = [not marks.evidence.isdisjoint(extract.indices)]
    if marks.key:
        found["keys"] = [index in marks.key for index in extract.indices]
    if extract.limitation is not None:
        found["limitations"] = [any(marks.roles[index] == "limitation" for index in extract.limitation)]
    return found


def _numbers(texts: Sequence[str]) -> frozenset[str]:
    return frozenset[str]().union(*numbers_of(texts, terms_of(texts)))
