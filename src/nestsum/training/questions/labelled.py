"""Documents with questions and their evidence: the labelled sets, and those written for this ranker."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nestsum.document import Aside, Document, Reason, Section, Sentence, blinded
from nestsum.reading.corpus import corpus_lines, document_from_line
from nestsum.reading.records import parse_record

WRITTEN = Path(__file__).parent / "written"
"""Model-labelled. Its README describes the files."""


@dataclass(frozen=True)
class Question:
    text: str
    evidence: frozenset[int]
    """Indices of sentences and asides. Empty if the document does not say."""
    is_paraphrase: bool = False


@dataclass
class Labelled:
    document: Document
    questions: list[Question] = field(default_factory=list)


def read_labelled(path: Path) -> list[Labelled]:
    """A file of records that each have `questions`, with the paraphrases that were written for it."""
    with (WRITTEN / "paraphrases.tsv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["set"] == path.name.split(".")[0]]
    found = []
    for number, line in corpus_lines(path):
        record, document = parse_record(line), blinded(document_from_line(line, path, number))
        questions = [Question(each["query"], frozenset(each["evidence"])) for each in record["questions"]]
        questions += [
            Question(row["question"], frozenset([int(row["sentence"])]), is_paraphrase=True)
            for row in rows
            if row["document"] == document.id
        ]
        found.append(Labelled(document, questions))
    return found


def read_written(split: str) -> list[Labelled]:
    text = (WRITTEN / f"documents-{split}.txt").read_text("utf-8")
    return [_written(*block.splitlines()) for block in text.strip().split("\n\n")]


def _written(title: str, *lines: str) -> Labelled:
    body = [line for line in lines if line[0] not in "#?~!|"]
    numbers = {line: index for index, line in enumerate([*body, *(line for line in lines if line[0] == "|")])}
    sections, asides, questions = list[Section](), list[Aside](), list[Question]()
    last = 0
    for path, own in _sections(lines):
        sentences = list[Sentence]()
        for line in own:
            if line[0] in "?~!":
                evidence = frozenset(() if line[0] == "!" else [last])
                questions.append(Question(line[2:], evidence, is_paraphrase=line[0] == "~"))
            elif line[0] == "|":
                asides.append(Aside(Sentence(last := numbers[line], line[2:], 0, 0), path, Reason.TABLE))
            else:
                sentences.append(Sentence(last := numbers[line], line, 0, 0))
        paragraphs = tuple(tuple(sentences[start : start + 3]) for start in range(0, len(sentences), 3))
        sections.append(Section("".join(path), 1, path, paragraphs))
    name = title.removeprefix("= ")
    document = Document(
        text="", sections=tuple(sections), id=name, title=name, language="en", asides=tuple(asides)
    )
    return Labelled(document, questions)


def _sections(lines: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    starts = sorted({0, *(place for place, line in enumerate(lines) if line[0] == "#")})
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        is_headed = lines[start][0] == "#"
        yield (lines[start][2:],) * is_headed, lines[start + is_headed : end]
