"""The front of a document: its title, bylines, imprint and abstract."""

import math
import re
from itertools import takewhile

from nestsum.reading.headings import Name
from nestsum.reading.pdf import labels
from nestsum.reading.pdf.headings import is_text, look
from nestsum.reading.pdf.norms import Norms
from nestsum.reading.pdf.passages import Passage, Role
from nestsum.reading.pdf.wording import NUMBERING, ends_sentence, is_prose, key, running_words, word_count

_FRONT_PAGES = 3
_MAX_FRONT = 400  # Passages.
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


def _title_choices(page: list[Passage], norms: Norms) -> list[list[Passage]]:
    """Each run of display lines that stands above the running text."""
    text_top = min((p.lines[0].y for p in page if is_text(p, norms) and len(p.lines) > 3), default=math.inf)
    choices: list[list[Passage]] = []
    for passage in page:
        style = passage.style
        sentence = passage.text.endswith(".") and style.size < 1.1 * norms.style.size
        if not passage.emphatic or sentence or len(passage.lines) > 6 or passage.lines[0].y > text_top:
            continue
        last = choices[-1][-1] if choices else None
        reach = (2.1 if style.size > 1.3 * norms.style.size else 1.5) * style.size
        if (
            last
            and last.stands_over(passage, reach)
            and (last.style.size, last.style.bold) == (style.size, style.bold)
        ):
            choices[-1].append(passage)
        elif style.size > 0.98 * norms.style.size and passage.name is not Name.ABSTRACT:
            choices.append([passage])
    return choices


def _is_first_heading(title: list[Passage], passages: list[Passage], norms: Norms) -> bool:
    """Whether the document has no title, and this merely heads its first section."""
    head = title[0]
    if head.role is not Role.HEADING:
        return False
    if _opens_body(head) or (NUMBERING.match(head.text) and head.text[0].isalpha()):
        return True
    others = (p for p in passages if p.role is Role.HEADING and p not in title)
    shared = any(look(p) == look(head) and p.style.font == head.style.font for p in others)
    alone = not any(p.page == head.page and is_text(p, norms) for p in passages)
    return shared and not head.centred and not alone


def _mark_title(passages: list[Passage], norms: Norms, stated: str, paper: bool) -> None:
    """The largest type high on the first page, unless the file's properties name other words there."""
    page = list(takewhile(lambda p: p.page == passages[0].page, passages[:_MAX_FRONT]))

    def merit(choice: list[Passage]) -> tuple[bool, float, float]:
        text, size = " ".join(passage.text for passage in choice), choice[0].style.size
        # A journal's name may be set larger than the title. It stands again where the paper is cited.
        cited = any(p.text.startswith(text) and re.search(r"\d{4}", p.text) for p in page if p not in choice)
        if len(key(text)) < 2 or (paper and (cited or _MASTHEAD.search(text))):
            size *= 0.3
        elif paper:
            size *= min(1, 0.5 + 0.125 * word_count(text))
        return len(key(stated)) > 12 and key(text) == key(stated), size, -choice[0].lines[0].y

    title = max(_title_choices(page, norms), key=merit, default=None)
    if title and (merit(title)[0] or not _is_first_heading(title, passages, norms)):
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
    front = list(takewhile(lambda p: p.page < passages[0].page + _FRONT_PAGES, passages[:_MAX_FRONT]))
    paper = passages[-1].page < 80 and any(
        p.role is Role.MATTER or (p.role is Role.HEADING and p.name is Name.REFERENCES) for p in passages
    )
    _mark_title(passages, norms, stated_title, paper)
    label = _find_label(front, paper)
    if label is None:
        end = (
            _mark_unheaded_abstract(front, norms) if paper and any(p.role is Role.TITLE for p in front) else 0
        )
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
    if passages[-1].page > front[titled].page and not any(
        ends_sentence(p.text) or is_prose(p.text) or _opens_body(p) for p in cover
    ):
        for passage in cover:
            passage.role = Role.SCRAP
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
