"""The DOI and the year, as a file's own imprint and running heads give them."""

import re
from collections import Counter
from collections.abc import Iterator

from nestsum.document import Reason
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.formats.pdf import keywords
from nestsum.reading.formats.pdf.patterns import key, running_words
from nestsum.reading.metadata import DOI, doi_in

_YEAR = r"(?<![\w/–-])((?:19|20)\d\d)(?![\w/–-])"
_MONTH = EVERY_LANGUAGE.pattern("byline.month")
_OTHER_DATE = re.compile(
    rf"(?i)\b{EVERY_LANGUAGE.pattern('byline.other_date')}\b.{{0,200}}?\b(?:19|20)\d\d\b"
)
_OTHER_WORK = re.compile(rf"(?i)\b{EVERY_LANGUAGE.pattern('byline.other_work')}")
# In the order of trust: a journal's citation, the day of publication, the copyright, and a date by itself.
_YEARS = [
    re.compile(
        rf"(?:[^\W\d]\.?,? \(?|^){_YEAR}(?:\)[,;:]? ?|[;,:] ?)(?:[Vv]ol\w*\.? ?)?\d"
        rf"|\d \({_YEAR}\)|(?i:\bvol)[^©]{{0,50}}?{_YEAR}"
    ),
    re.compile(rf"(?i)\b{EVERY_LANGUAGE.pattern('byline.published')}.{{0,30}}?\b((?:19|20)\d\d)\b"),
    re.compile(rf"(?:©|(?i:copyright))\D{{0,40}}{_YEAR}"),
    re.compile(rf"(?i)\b{_MONTH}\.?(?: \d{{1,2}}(?:\w\w| ?[-–] ?\d{{1,2}})?)?,? {_YEAR}"),
]
_FRONT = (Reason.FRONT_MATTER, Reason.LABEL, Reason.FOOTNOTE, Reason.FURNITURE, Reason.FIGURE, Reason.TABLE)
_FRONT_BLOCKS = 300


def _imprint(blocks: list[Block]) -> Iterator[Block]:
    """What is not body on the title's page, and the running heads of the next ones."""
    title = next((block for block in blocks[:_FRONT_BLOCKS] if block.kind is Kind.TITLE), blocks[0])
    page = title.pages[0][1]
    for block in blocks[:_FRONT_BLOCKS]:
        own, text = block.pages[0][1], block.text
        if own == page:
            is_note = block.reason is Reason.FOOTNOTE and not keywords.IMPRINT.match(text) and "©" not in text
            cites_itself = len(title.text) > 20 and key(title.text)[:30] in key(text) and block is not title
            bare = (
                bool(DOI.search(text))
                and len(DOI.sub("", text)) < 25
                and block.reason is not Reason.REFERENCE
            )
            if cites_itself or bare or (block.reason in _FRONT and not is_note):
                yield block
        elif block.reason is Reason.FURNITURE and own < page + 3:
            yield block


def find_doi(blocks: list[Block], stated: str) -> str:
    """The one that is given most often. `stated` is from the file's properties. A tie gives none."""
    votes: Counter[str] = Counter()
    spelled = {}
    for text in [stated, *(block.text for block in _imprint(blocks))]:
        for match in DOI.finditer(text):
            if not _OTHER_WORK.search(text[max(match.start() - 80, 0) : match.start()]):
                doi = doi_in(match[0])
                spelled[doi.lower()] = doi
                votes[doi.lower()] += 1
    # One that a line's end cut short, or that a figure's number lengthened, does not compete.
    ranked = votes.most_common(2)
    if len(ranked) > 1 and ranked[0][1] == ranked[1][1]:
        short, long = sorted((doi for doi, _ in ranked), key=len)
        return spelled[long] if long.startswith(short) else ""
    return spelled[ranked[0][0]] if ranked else ""


def find_year(blocks: list[Block]) -> int | None:
    """Never the day on which it was received or downloaded, nor that of the file."""
    texts = [_OTHER_DATE.sub("", DOI.sub("", block.text)) for block in _imprint(blocks)]
    for pattern in _YEARS:
        # A date within a sentence is that of something else.
        short = [text for text in texts if pattern is not _YEARS[-1] or running_words(text) < 8]
        years = Counter(
            int(match[match.lastindex or 0]) for text in short for match in pattern.finditer(text)
        )
        if years:
            return years.most_common(1)[0][0]
    return None
