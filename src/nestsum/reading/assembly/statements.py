"""The wording that shows a text to be about the document, and not a part of what it says."""

import re

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.heading_names import Name

LONGEST_STATEMENT = 1200
"""In characters."""

_FUNDED, _DECLARED, _THANKS, _LICENCE, _AUTHORSHIP = (
    re.compile(EVERY_LANGUAGE.pattern(f"matter.{name}"), re.I)
    for name in ("funded", "declared", "thanks", "licence", "authorship")
)
_NOTICE = re.compile(rf"\W{{0,2}}{EVERY_LANGUAGE.pattern('matter.notice')}")
_EVIDENCE = {
    Name.FUNDING: (_FUNDED,),
    Name.STATEMENT: (_DECLARED, _FUNDED),
    Name.MATTER: (_THANKS, _DECLARED, _FUNDED, _AUTHORSHIP, _LICENCE),
    Name.MATTER_AT_EDGE: (_LICENCE,),
}


def bears_out(name: Name, text: str) -> bool:
    """Whether a text is worded as the matter that a heading of this name would announce."""
    words = " ".join(text[: 2 * LONGEST_STATEMENT].split())
    return any(pattern.search(words) for pattern in _EVIDENCE.get(name, ()))


def is_statement(text: str) -> bool:
    return bears_out(Name.MATTER, text) or is_notice(text)


def is_notice(text: str) -> bool:
    """A copyright line or the like, which needs no heading."""
    return len(text) < LONGEST_STATEMENT and _NOTICE.match(text) is not None
