"""Everyday questions that may be put to any document, with patterns that say whether it answers them.

The marked sets ask only what a document answers. Alone, they teach that a short question always has an
answer in a long document.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nestsum.training.questions.labelled import WRITTEN, Question

# More sentences than this make it the document's subject, and no one of them the answer.
_MOST_EVIDENCE = 12


@dataclass(frozen=True)
class Topic:
    queries: list[str]
    answer: re.Pattern[str]
    hint: re.Pattern[str]


def read_topics(split: str) -> list[Topic]:
    topics = []
    for block in (WRITTEN / f"topics-{split}.txt").read_text("utf-8").strip().split("\n\n"):
        queries, *patterns = (line[2:] for line in block.splitlines())
        topics.append(Topic(queries.split(" | "), *(re.compile(each, re.IGNORECASE) for each in patterns)))
    return topics


def questions_on(topics: Sequence[Topic], texts: Sequence[str]) -> Iterator[Question]:
    """Those that the texts answer, and those at which they do not even hint."""
    for topic in topics:
        hints = [place for place, text in enumerate(texts) if topic.hint.search(text)]
        evidence = frozenset(place for place in hints if topic.answer.search(texts[place]))
        if not hints or 0 < len(evidence) <= _MOST_EVIDENCE:
            yield from (Question(query, evidence) for query in topic.queries)
