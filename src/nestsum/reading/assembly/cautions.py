"""Warnings that hold for every format: text that could not be read, and too much left out."""

from collections import Counter
from collections.abc import Iterator

from nestsum.document import Document, Reason
from nestsum.language.ends import is_stopped
from nestsum.reading.assembly.bibliography import is_citing
from nestsum.reading.prose import reads_as_prose

_UNREADABLE = "\ufffd"
_MOST_PAGES_NAMED = 8
# The file itself says what these are, or they are still read elsewhere.
_CERTAIN = (Reason.REPEAT, Reason.DELETED, Reason.COMMENT, Reason.ABSTRACT, Reason.CONTENTS)
_USUAL_SHARE = 0.4
_FEWEST_CHARACTERS = 600
_CLUTTER_WEIGHT = 0.2
"""A web page often has more prose around its article than in it."""


def cautions(document: Document) -> Iterator[str]:
    if _UNREADABLE in document.text and not any("U+FFFD" in warning for warning in document.warnings):
        yield _unreadable(document)
    if document.sentences and (warning := _unusual_share(document)):
        yield warning


def _unreadable(document: Document) -> str:
    count = document.text.count(_UNREADABLE)
    found = [(one.page, one.text) for one in document.sentences]
    found += [(one.page, one.text) for one in document.omitted if one.reason is not Reason.FURNITURE]
    pages = sorted({page for page, text in found if page and _UNREADABLE in text})
    named = ", ".join(map(str, pages[:_MOST_PAGES_NAMED])) + ", …" * (len(pages) > _MOST_PAGES_NAMED)
    remedy = "check them against the file" if pages else "check them, and for a text file try --encoding"
    return (
        f"{count:,} of its characters could not be read{f' (p. {named})' if pages else ''}, "
        f"and stand as U+FFFD: {remedy}"
    )


def _unusual_share(document: Document) -> str | None:
    prose = Counter[Reason]()
    for omission in document.omitted:
        text = omission.text
        if (
            omission.reason not in _CERTAIN
            and is_stopped(text)
            and reads_as_prose(text)
            and not is_citing(text)
        ):
            prose[omission.reason] += len(text)
    kept = sum(len(sentence.text) for sentence in document.sentences)
    weighed = prose.total() - (1 - _CLUTTER_WEIGHT) * prose[Reason.CLUTTER]
    if weighed < _FEWEST_CHARACTERS or weighed < _USUAL_SHARE * (weighed + kept):
        return None
    return (
        f"{prose.total() / (prose.total() + kept):.0%} of its prose was left out, "
        f'chiefly as "{prose.most_common(1)[0][0]}": see it with `nestsum outline --omitted`, '
        "or take matter in with --include-matter"
    )
