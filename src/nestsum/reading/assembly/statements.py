"""The wording that shows a text to be about the document, and not a part of what it says."""

import re
from functools import cache

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.heading_names import Name

LONGEST_STATEMENT = 1200
"""In characters."""

_NOTICE = re.compile(rf"\W{{0,2}}{EVERY_LANGUAGE.pattern('matter.notice')}")
_EVIDENCE = {
    Name.FUNDING: ("funded",),
    Name.STATEMENT: ("declared", "funded"),
    Name.MATTER: ("thanks", "declared", "funded", "authorship", "licence"),
    Name.MATTER_AT_EDGE: ("licence",),
}


@cache
def _wording(kind: str) -> re.Pattern[str]:
    """Compiled on first use: most documents have no such heading, and start sooner for it."""
    return re.compile(EVERY_LANGUAGE.pattern(f"matter.{kind}"), re.I)


def bears_out(name: Name, text: str) -> bool:
    """Whether a text is worded as the matter that a heading of this name would announce."""
    words = " ".join(text[: 2 * LONGEST_STATEMENT].split())
    return any(_wording(kind).search(words) for kind in _EVIDENCE.get(name, ()))


def is_statement(text: str) -> bool:
    return bears_out(Name.MATTER, text) or is_notice(text)


def is_notice(text: str) -> bool:
    """A copyright line or the like, which needs no heading."""
    return len(text) < LONGEST_STATEMENT and _NOTICE.match(text) is not None
