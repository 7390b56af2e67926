"""The front of a document: its title, bylines, imprint and abstract."""

import math
import re
from itertools import takewhile

from nestsum.reading.headings import Name
from nestsum.reading.pdf import labels
from nestsum.reading.pdf.headings import is_text, look
from nestsum.reading.pdf.norms import Norms
from nestsum.reading.pdf.page import Stack
from nestsum.reading.pdf.passages import Passage, Role
from nestsum.reading.pdf.wording import NUMBERING, ends_sentence, is_prose, key, running_words, word_count

_FRONT_PAGES = 3
_MAX_ABSTRACT_WORDS = 650
_MASTHEAD = re.compile(
    r"(?i)www\.|https?:|^(?:\w+ ){0,2}journal (?:of|for)\b|journal$|\bvol(?:ume|\.) ?\d|^\w+ (?:article|paper)$"
)
_RUN_IN_LABEL = re.compile(
    r"(A ?B ?S ?T ?R ?A ?C ?T|Abstract|SUMMARY|Summary(?=\s?[:.—])|摘\s?要)\s*(?:[:：.—–|-]\s*|(?=[A-Z]))"
)
_AFFILIATION = re.compile(
    r"@|\b(?:Universit|Department|Institut|Faculty|Laborator|College|School of|Hospital)"
)


def _mark_title(passages: list[Passage], norms: Norms, stated: str) -> None:
    """The largest type high on the first page, unless the file's properties name other words there."""
    first = [p for p in passages if p.page == passages[0].page]
    groups: dict[tuple[Stack, bool], list[Passage]] = {}
    for passage in first:
        sentence = passage.text.endswith(".") and passage.style.size < 1.1 * norms.style.size
        if passage.emphatic and not sentence and passage.role is not Role.DISPLAY and len(passage.lines) < 7:
            groups.setdefault((passage.stack, passage.style.bold), []).append(passage)
    name = key(stated)

    def merit(group: list[Passage]) -> tuple[bool, float, float]:
        text, size = " ".join(passage.text for passage in group), group[0].style.size
        named = len(name) > 12 and key(text) == name and size >= norms.style.size
        weight = (
            0.3 if _MASTHEAD.search(text) or len(key(text)) < 2 else min(1, 0.5 + 0.125 * word_count(text))
        )
        return named, size * weight, -group[0].lines[0].y

    lowest = min((p.lines[0].y for p in first if is_text(p, norms) and len(p.lines) > 3), default=math.inf)
    choices = [
        g for g in groups.values() if g[0].lines[0].y < lowest and g[0].style.size > 0.98 * norms.style.size
    ]
    if not choices:
        return
    largest = max(group[0].style.size for group in choices)
    # In a paper the journal's name may be set larger than the title. Elsewhere the largest is the title.
    if not any(p.name is Name.REFERENCES for p in passages if p.role is Role.HEADING):
        choices = [group for group in choices if group[0].style.size == largest or merit(group)[0]]
    title = max(choices, key=merit)
    head = title[0]
    peers = [p for p in passages if p.role is Role.HEADING and p not in title and look(p) == look(head)]
    plain = NUMBERING.match(head.text) or labels.INTRODUCTION.fullmatch(key(head.text))
    after = passages[passages.index(title[-1]) + 1 :][:1]
    opens_text = (
        head.role is Role.HEADING
        and after
        and (is_text(after[0], norms) or after[0].style.size < head.style.size)
    )
    if head.name is Name.ABSTRACT:
        return
    if merit(title)[0] or not (
        (plain and head.role is Role.HEADING)
        or (peers and opens_text and head.style.font == peers[0].style.font and not head.centred)
    ):
        for passage in title:
            passage.role = Role.TITLE


def _is_byline(passage: Passage) -> bool:
    text = passage.text
    names = running_words(text) < 0.5 * word_count(text)
    return not is_prose(text) or (names and bool(_AFFILIATION.search(text) or not ends_sentence(text)))


def _opens_body(passage: Passage) -> bool:
    first = re.match(r"(?:1|I)\.?\s", passage.text) and not _AFFILIATION.search(passage.text)
    return passage.role is Role.HEADING and bool(first or labels.INTRODUCTION.fullmatch(key(passage.text)))


def _find_label(front: list[Passage], paper: bool) -> int | None:
    """Where the abstract starts, if it says so."""
    for index, passage in enumerate(front):
        if passage.role in (Role.TITLE, Role.DISPLAY):
            continue
        name, run_in = key(passage.text[:60]), _RUN_IN_LABEL.match(passage.text)
        if passage.name is Name.ABSTRACT or name == "articleinfoabstract":
            return index
        # In a report, and in some journals, a summary is the first section.
        summary = paper and any(map(_opens_body, front[index + 1 :]))
        if (name == "summary" and summary) or (run_in and (summary or run_in[1][0] != "S")):
            return index
        if (
            _opens_body(passage)
            and passage.page < front[-1].page
            and any(len(p.lines) > 3 for p in front[index : index + 2])
        ):
            return None
    return None


def _mark_abstract(passages: list[Passage], norms: Norms) -> int:
    """Mark the abstract that these passages start with, and give the index after its end."""
    first: Passage | None = None
    end = words = 0
    for index, passage in enumerate(passages):
        if labels.KEYWORDS.match(passage.text):
            if first:
                break
            continue
        following = passages[index + 1] if index + 1 < len(passages) else passage
        if passage.role is Role.HEADING or (
            passage.emphatic and word_count(passage.text) < 5 and not ends_sentence(passage.text)
        ):
            part = labels.ABSTRACT_PART.fullmatch(key(passage.text))
            inside = not first or (
                following.style.like(first.style)
                and not _opens_body(passage)
                and passages[0].role is Role.SCRAP
            )
            if (
                part
                and inside
                and not NUMBERING.match(passage.text)
                and (not first or _continues(first, following, norms))
            ):
                passage.role = Role.SCRAP
            elif passage.role is Role.HEADING:
                break
        elif passage.role is Role.TEXT and not labels.IMPRINT.match(passage.text):
            if (
                first is None
                and (is_prose(passage.text) or passage.lead)
                and passage.style.size > 0.72 * norms.style.size
            ):
                first = passage
            if first and _continues(first, passage, norms):
                if words > _MAX_ABSTRACT_WORDS and is_text(first, norms):
                    return _keep_first_stack(passages[:end], first)
                passage.role, end, words = Role.ABSTRACT, index + 1, words + word_count(passage.text)
            elif first and is_text(passage, norms) and len(passage.lines) > 2:
                break
    return end


def _continues(first: Passage, passage: Passage, norms: Norms) -> bool:
    if not passage.style.sized_like(first.style) or (
        first.style.bold and len(first.lines) > 3 and not passage.style.bold
    ):
        return False
    if norms.is_body(passage.style) and not norms.is_body(first.style):
        return passage.stack is first.stack
    return (
        passage.column.width > 0.8 * first.column.width
        or len(passage.lines) < 3
        or not norms.is_body(passage.style)
    )


def _keep_first_stack(passages: list[Passage], first: Passage) -> int:
    """Nothing ended the abstract, so the body follows it without a heading."""
    end = 0
    for index, passage in enumerate(passages):
        if passage.stack is first.stack and (passage is first or len(first.stack.lines) < 25):
            end = index + 1
        elif passage.role is Role.ABSTRACT:
            passage.role = Role.TEXT
    return end


def _mark_unheaded_abstract(front: list[Passage], norms: Norms) -> int:
    """Prose between a paper's title and its introduction, or prose there that is set unlike the body."""
    before = list(takewhile(lambda p: not _opens_body(p), front))
    introduced = len(before) < len(front)
    for index, passage in enumerate(before):
        if (
            passage.role is not Role.TEXT
            or passage.page > front[0].page
            or labels.IMPRINT.match(passage.text)
        ):
            continue
        if (
            _is_byline(passage)
            or word_count(passage.stack.text) < 30
            or passage.style.size < 0.8 * norms.style.size
        ):
            continue
        if passage.column.width < 0.6 * min(column.width for column in norms.columns):
            continue  # A sidebar.
        widths = [column.width for column in norms.columns]
        apart = not norms.is_body(passage.style) or all(
            abs(passage.column.width / w - 1) > 0.08 for w in widths
        )
        headed = (
            index and before[index - 1].role is Role.HEADING and not _is_name_line(before[index - 1], front)
        )
        if apart or (introduced and not headed):
            return index + _mark_abstract(front[index:], norms)
        break
    return 0


def _is_name_line(heading: Passage, passages: list[Passage]) -> bool:
    """A byline stands over text as a heading does, but no later heading is set like it."""
    alike = any(
        p.role is Role.HEADING and p.page > heading.page and look(p) == look(heading) for p in passages
    )
    name = key(heading.text)
    known = NUMBERING.match(heading.text) or labels.ABSTRACT_PART.fullmatch(name) or name.endswith("summary")
    names = running_words(heading.text) <= heading.text.count(" and ")
    return names and not known and (not alike or heading.text.count(",") > 1)


def mark_front(passages: list[Passage], norms: Norms, stated_title: str) -> None:
    _mark_title(passages, norms, stated_title)
    front = list(takewhile(lambda p: p.page < passages[0].page + _FRONT_PAGES, passages))
    paper = passages[-1].page < 80 and any(
        p.role is Role.MATTER or (p.role is Role.HEADING and p.name is Name.REFERENCES) for p in passages
    )
    label = _find_label(front, paper)
    if label is None:
        end = _mark_unheaded_abstract(front, norms) if paper else 0
    else:
        passage = front[label]
        if (run_in := _RUN_IN_LABEL.match(passage.text)) and passage.text[run_in.end() :]:
            passage.text, passage.role = passage.text[run_in.end() :], Role.TEXT
        else:
            passage.role = Role.SCRAP
            label += 1
        end = label + _mark_abstract(front[label:], norms)

    for passage in front[:end]:
        if passage.role is Role.HEADING:
            passage.role = Role.SCRAP
        elif passage.role is Role.TEXT:
            passage.role = Role.MATTER if is_prose(passage.text) else Role.SCRAP
    titled = next((index for index, p in enumerate(front) if p.role is Role.TITLE), None)
    if titled is None:
        return
    cover = [p for p in front[end:] if p.page == front[titled].page and p.role in (Role.TEXT, Role.HEADING)]
    if passages[-1].page > front[titled].page and not any(ends_sentence(p.text) for p in cover):
        for passage in cover:
            passage.role = Role.HEADING if _opens_body(passage) else Role.SCRAP
        return
    # Up to the first running text on the title's page stand bylines, dates and addresses.
    for index, passage in enumerate(front[end:], end):
        if passage.page > front[titled].page:
            break
        if passage.role is Role.HEADING:
            if index > titled and not (
                _is_name_line(passage, passages) and not is_text(front[min(index + 1, len(front) - 1)], norms)
            ):
                break
            passage.role = Role.SCRAP
        elif passage.role is Role.TEXT:
            if not _is_byline(passage) or (
                ends_sentence(passage.text)
                and running_words(passage.text) > 1
                and not _AFFILIATION.search(passage.text)
            ):
                if is_text(passage, norms):
                    break
            else:
                passage.role = Role.SCRAP
