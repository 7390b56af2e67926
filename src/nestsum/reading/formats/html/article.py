"""The article on a page: what trafilatura extracts, with what it misses and without what it lets through."""

from collections import Counter

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.formats.html import site
from nestsum.reading.formats.html.extraction import extracted
from nestsum.reading.markup.elements import Element, text_of
from nestsum.reading.markup.evidence import is_running_text
from nestsum.reading.markup.flow import omitted
from nestsum.reading.markup.meanings import HEADINGS
from nestsum.reading.markup.xhtml import Page

_ARTICLE_SHARE = 0.85
_SHORTEST_LEAD, _SHORTEST_BULK = 60, 500
"""In characters."""
_LONGEST_HEADER = 12
"""In paragraphs, between the title and the text."""
_LARGEST_EXTRACTED = 100_000
"""In elements. A page with more is a document or a table, and trafilatura would take minutes."""


def without_site(root: Element, page: Page, title: str) -> list[Block]:
    """The page's blocks, with those of the site omitted."""
    has_site, has_text = site.has_site_around(root), any(map(_is_lead, page.blocks))
    if not has_site and (has_text or root.find(".//script") is None):
        return page.blocks
    is_huge = root.xpath("count(//*)") > _LARGEST_EXTRACTED  # type: ignore[operator]
    votes, unmatched = ([False] * len(page.blocks), []) if is_huge else extracted(root, page.blocks)
    blocks = _with_bulk_as_body(page.blocks, votes)
    kept = _Article(root, blocks, page.holders, votes).choose(title) if has_site else [True] * len(blocks)
    blocks = [
        block if keep or block.reason is Reason.DELETED else omitted(block, Reason.CLUTTER)
        for block, keep in zip(blocks, kept, strict=True)
    ]
    # A page that a script builds may carry its article as data, where trafilatura finds it.
    lines = [line for line in unmatched if is_running_text(line)]
    if sum(map(len, lines)) > 2 * sum(len(block.text) for block in blocks if not block.reason):
        blocks += (Block(Kind.PARAGRAPH, line) for line in lines)
    return blocks


def _with_bulk_as_body(blocks: list[Block], votes: list[bool]) -> list[Block]:
    """What holds most of the prose is the text: a slide show's captions, or an article marked as a menu."""
    prose = {
        at: block.reason
        for at, block in enumerate(blocks)
        if len(block.text) > _SHORTEST_LEAD and block.kind is not Kind.ROW
        if block.reason is Reason.CAPTION or (votes[at] and block.reason in (None, Reason.CLUTTER))
    }
    sizes: Counter[Reason | None] = Counter()
    for at, reason in prose.items():
        sizes[reason] += len(blocks[at].text)
    blocks = list(blocks)
    for at, reason in prose.items():
        if (
            reason
            and sizes[reason] > max(_SHORTEST_BULK, 2 * sizes[None])
            and is_running_text(blocks[at].text)
        ):
            blocks[at] = Block(Kind.PARAGRAPH, blocks[at].text)
    return blocks


class _Article:
    def __init__(self, root: Element, blocks: list[Block], holders: list[Element], votes: list[bool]) -> None:
        self._root, self._blocks, self._holders = root, blocks, holders
        paragraphs = [at for at, block in enumerate(blocks) if block.kind is Kind.PARAGRAPH]
        self._votes = votes if any(votes[at] for at in paragraphs) else [True] * len(blocks)
        # For each element, the extracted characters inside it.
        self._weights: Counter[Element] = Counter()
        for at in paragraphs:
            if self._votes[at]:
                self._weights.update(
                    dict.fromkeys((holders[at], *holders[at].iterancestors()), len(blocks[at].text))
                )
        self._total = self._weights[root]
        self._in_site: dict[Element, bool] = {}
        self._plain: dict[Element, bool] = {}

    def choose(self, title: str) -> list[bool]:
        voted = [
            at for at, block in enumerate(self._blocks) if self._votes[at] and block.kind is Kind.PARAGRAPH
        ]
        span = range(voted[0], voted[-1]) if voted else range(len(self._blocks))
        kept = [
            self._is_kept(at, inside and (at in span or self._is_plain_text(at)))
            for at, inside in enumerate(self._inside())
        ]
        size = sum(len(self._blocks[at].text) for at in voted if kept[at])
        # Some site builders wrap every paragraph in a class that sounds like clutter.
        if 2 * size < self._total:
            kept = [keep or vote for keep, vote in zip(kept, self._votes, strict=True)]
        self._settle_headings(kept)
        self._add_lead(kept, title)
        return kept

    def _inside(self) -> list[bool]:
        """Whether each block is in the innermost element that holds nearly all of the extracted text."""
        wide = [
            part for part, size in self._weights.items() if size >= _ARTICLE_SHARE * self._total and len(part)
        ]
        container = max(wide, key=lambda part: sum(1 for _ in part.iterancestors()), default=self._root)
        # Advertisements may cut an article into several containers, of which trafilatura takes one.
        article = next(container.iterancestors("article"), container)
        name = container.get("class")
        parts = {
            container,
            *(part for part in article.iter(container.tag) if name and part.get("class") == name),
        }
        # A document's other sections stand beside it, each under a heading.
        beside = (*container.itersiblings(), *container.itersiblings(preceding=True))
        parts.update(part for part in beside if part.tag == container.tag and site.is_headed(part))
        known = {
            holder: holder in parts or not parts.isdisjoint(holder.iterancestors())
            for holder in set(self._holders)
        }
        return [known[holder] for holder in self._holders]

    def _is_kept(self, at: int, inside: bool) -> bool:
        block, holder = self._blocks[at], self._holders[at]
        if not (inside or self._votes[at] or block.kind is Kind.ABSTRACT) or self._is_in_site(holder):
            return False
        if block.kind not in (Kind.PARAGRAPH, Kind.HEADING):
            return True
        is_item = holder.tag == "li" and self._votes[at]
        return not site.is_appeal(block.text, holder) and (is_item or not site.is_teaser(block.text, holder))

    def _is_plain_text(self, at: int) -> bool:
        """Before or after the extracted text, whether a block stands in a part that is only prose."""
        block, part = self._blocks[at], self._holders[at]
        if block.kind not in (Kind.PARAGRAPH, Kind.HEADING):
            return True
        while (parent := part.getparent()) is not None and not self._weights[parent]:
            part = parent
        if block.kind is Kind.HEADING and part.tag in HEADINGS:
            return True
        if part not in self._plain:
            is_text = part.tag == "table" or is_running_text(text_of(part))
            self._plain[part] = is_text and not site.leads_elsewhere(part)
        return self._plain[part]

    def _is_in_site(self, element: Element) -> bool:
        if element not in self._in_site:
            parent = element.getparent()
            # A wrapper of most of the text is no sidebar, whatever its class says.
            is_minor = parent is not None and 2 * self._weights[element] < self._total
            self._in_site[element] = is_minor and (self._is_in_site(parent) or site.is_site_part(element))  # type: ignore[arg-type]
        return self._in_site[element]

    def _add_lead(self, kept: list[bool], title: str) -> None:
        """The lead stands between the title and the text, often outside the text's container."""
        blocks = self._blocks
        first = next((at for at, block in enumerate(blocks) if kept[at] and _is_lead(block)), 0)
        # Sites give search engines their lead, which shows it to be one whatever stands around it.
        stated = (meta.get("content", "") for meta in self._root.iterfind(".//meta[@name='description']"))
        starts = tuple(text[:_SHORTEST_LEAD] for text in stated if len(text) > _SHORTEST_LEAD)
        for at, block in enumerate(blocks):
            kept[at] |= self._votes[at] and block.text.startswith(starts)
        passed: list[int] = []
        for at in reversed(range(first)):
            block = blocks[at]
            shorter, longer = sorted((block.text, title), key=len)
            is_title = shorter in longer and 2 * len(shorter) > len(longer)
            if block.kind is Kind.HEADING and (is_title or block.level == 1):
                for lead in passed:
                    kept[lead] = kept[lead] or self._could_lead(lead)
                return
            if block.kind in (Kind.PARAGRAPH, Kind.HEADING):
                passed.append(at)
            if len(passed) > _LONGEST_HEADER:
                return

    def _could_lead(self, at: int) -> bool:
        block = self._blocks[at]
        is_text = len(block.text) > _SHORTEST_LEAD and is_running_text(block.text)
        return is_text and self._is_kept(at, inside=True)

    def _settle_headings(self, kept: list[bool]) -> None:
        """A heading goes with the text under it."""
        below: Block | None = None
        has_text = has_clutter = False
        for at in reversed(range(len(kept))):
            block = self._blocks[at]
            if block.kind is Kind.HEADING:
                is_parent = below is not None and (
                    below.level > block.level or (self._votes[at] and not has_clutter)
                )
                kept[at] &= has_text or is_parent or (self._votes[at] and is_stopped(block.text))
                below, has_text, has_clutter = block if kept[at] else None, False, False
            elif kept[at] and block.reason not in (Reason.LABEL, Reason.CLUTTER, Reason.FIGURE):
                has_text = True
            else:
                has_clutter = True


def _is_lead(block: Block) -> bool:
    return block.kind is Kind.PARAGRAPH and len(block.text) > _SHORTEST_LEAD
