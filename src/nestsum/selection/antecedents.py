"""Sentences that cannot be read alone, and the one that each needs."""

from collections.abc import Iterable, Mapping, Sequence

from nestsum.features.analysis import Analysis
from nestsum.language.dependence import (
    is_opening,
    is_question,
    needs_previous,
    opens_list,
    says_nothing_alone,
)
from nestsum.language.ends import is_stopped
from nestsum.language.words import stop_words

Needs = Mapping[int, int]
"""From a sentence to the earlier one that it needs: its lead-in, its question, or what it points at."""
_MOST_ITEMS = 40
_LONGEST_CHAIN = 3
_MOST_ASIDES = 6


def needs_of(analysis: Analysis) -> dict[int, int]:
    texts, language = analysis.spoken.texts, analysis.language
    paragraph, section = analysis.layout.paragraph.tolist(), analysis.layout.section.tolist()
    needs: dict[int, int] = {}
    is_cased = 2 * sum(text[0].islower() for text in texts) < len(texts)
    lead_in = None
    for index in range(1, len(texts)):
        before, text = index - 1, texts[index]
        opens_paragraph = paragraph[index] != paragraph[before]
        if section[index] != section[before]:
            lead_in = None
            # Under a new heading, "this" mostly names the heading, which is shown.
            continue
        if opens_list(texts[before]):
            needs[index] = before
            lead_in = before if opens_paragraph else None
        elif lead_in is not None and opens_paragraph and _goes_on_listing(texts, paragraph, lead_in, index):
            needs[index] = lead_in
        else:
            lead_in = None if opens_paragraph else lead_in
            if is_question(texts[before]) and not is_question(text):
                needs[index] = before
            elif needs_previous(text, language) or (is_cased and _goes_on(text, language)):
                needs[index] = _last_statement(texts, section, index)
    return needs


def _last_statement(texts: Sequence[str], section: Sequence[int], index: int) -> int:
    """The nearest before `index` in its section, past remarks such as a listener's "OK."."""
    before = index - 1
    while (
        before > max(0, index - 1 - _MOST_ASIDES)
        and section[before - 1] == section[index]
        and says_nothing_alone(texts[before])
        and not is_opening(texts[before])
    ):
        before -= 1
    return before


def _goes_on(text: str, language: str) -> bool:
    """Whether it is the rest of a sentence, as after an interruption. "mRNA" may well open one."""
    return text[0].islower() and text.split(maxsplit=1)[0] in stop_words(language)


def _goes_on_listing(texts: Sequence[str], paragraph: Sequence[int], lead_in: int, index: int) -> bool:
    """Items are paragraphs of one sentence, which start and end as the first does."""
    first, text = texts[lead_in + 1], texts[index]
    is_alone = index + 1 == len(texts) or paragraph[index + 1] != paragraph[index]
    if index - lead_in > _MOST_ITEMS or opens_list(text):
        return False
    if text[0].islower() or not is_stopped(text):
        return True
    # The last item often has the full stop that the others lack.
    ends_list = not is_stopped(texts[index - 1]) and texts[index - 1].endswith((";", ",", " and", " or"))
    is_alike = is_stopped(first) and not first[0].islower() and len(text) < 2 * len(first) + 40
    return is_alone and (ends_list or is_alike)


def chain_of(index: int, needs: Needs) -> list[int]:
    """What must be read before a sentence, the earliest first. It is cut short if it is too long to quote."""
    chain: list[int] = []
    while index in needs and len(chain) <= _LONGEST_CHAIN:
        index = needs[index]
        chain.append(index)
    return chain[::-1]


def with_antecedents(order: Iterable[int], needs: Needs, keep: Sequence[int]) -> list[int]:
    """`keep`, then `order` with each sentence behind those that it needs. One that needs many goes last."""
    placed, late = dict.fromkeys(keep), []
    for index in order:
        missing = [other for other in chain_of(index, needs) if other not in placed] if index in needs else []
        if len(missing) >= _LONGEST_CHAIN:
            late.append(index)
        else:
            placed.update(dict.fromkeys([*missing, index]))
    return list(dict.fromkeys([*placed, *sorted(late)]))
