"""The few names and labels that the layout rules need. The first four match a title's `key`."""

import re
from functools import lru_cache

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.heading_names import Name, name_of

ABSTRACT_PART = re.compile(EVERY_LANGUAGE.pattern("paper.abstract_part") + "{1,4}")
INTRODUCTION = re.compile(EVERY_LANGUAGE.pattern("paper.introduction"))
METHODS = re.compile(EVERY_LANGUAGE.pattern("paper.methods"))
FINDINGS = re.compile(EVERY_LANGUAGE.pattern("paper.findings"))

CAPTION = re.compile(
    f"(?i:{EVERY_LANGUAGE.pattern('captions.pdf')})"
    r"[.\s]*(?:[A-Z]?[.-]?\d+(?:[.–-]\d+)*[a-zA-Z]?|[IVX]+)\b\s*"
)
AFFILIATION = re.compile(rf"@|\b{EVERY_LANGUAGE.pattern('matter.affiliation')}")
ABSTRACT_LABEL = re.compile(rf"(?i:({EVERY_LANGUAGE.pattern('headings.abstract')}))\b")
STATEMENT = re.compile(EVERY_LANGUAGE.pattern("paper.theorem"))
KEYWORDS = re.compile(EVERY_LANGUAGE.pattern("paper.keywords"))
IMPRINT = re.compile(rf"[*∗†‡\s]*(?=[^a-z])(?i:{EVERY_LANGUAGE.pattern('matter.imprint')})")


@lru_cache(maxsize=1024)
def name(text: str) -> Name:
    """What a heading of these words would be, even if its letters are spaced out."""
    if len(text) > 80:
        return Name.BODY
    if text.lower().endswith("table of contents"):
        return Name.CONTENTS
    found = name_of(text)
    return name_of(text.replace(" ", "")) if found is Name.BODY and " " in text[1:4] else found
