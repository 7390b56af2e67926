"""One record of a corpus, in nestsum's own shape or a benchmark's, as a Document."""

import json
import re
from dataclasses import replace
from itertools import chain
from typing import Any

from nestsum.document import Document, Reason
from nestsum.errors import InputError
from nestsum.language.identification import stated_language
from nestsum.reading.assembly.builder import ABSTRACT_TITLE, Builder, Unit
from nestsum.reading.assembly.splitting import UNPUNCTUATED_WARNING, split_units
from nestsum.reading.benchmarks import from_hub
from nestsum.reading.decoding import decode
from nestsum.reading.marks import marks_of
from nestsum.reading.metadata import stated_in
from nestsum.reading.tidying import Tidier
from nestsum.support.heads import checked_heads

Record = dict[str, Any]

_SHAPE = 'write {"sections": [{"title": "...", "paragraphs": ["..."]}]}'
_SURROGATE_ESCAPE = re.compile(rb"\\u[dD][89a-fA-F]")
_SENTENCE_TAG = re.compile("</?S>")


class EmptyArticleError(InputError):
    """A benchmark's record with no article. The official sets hold some, and their users leave them out."""


def parse_record(line: bytes) -> Record:
    try:
        record = json.loads(line)
        if _SURROGATE_ESCAPE.search(line):
            # Half of a surrogate pair is valid JSON, but could not be printed.
            record = json.loads(json.dumps(record, ensure_ascii=False).encode(errors="replace"))
    except UnicodeDecodeError as error:
        raise InputError("this is not UTF-8 text: save the corpus as UTF-8") from error
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise InputError(
            f"this is not valid JSON ({cause} at column {error.colno}): write one whole record on each line"
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"this JSON is nested too deeply or has too long a number: {_SHAPE}") from error
    if not isinstance(record, dict):
        raise InputError(f"a record must be a JSON object: {_SHAPE}")
    return record


def read_record(data: bytes, name: str) -> Document:
    """A single corpus record, such as `nestsum outline --format json` prints."""
    first, _, rest = data.strip().partition(b"\n")
    if first.rstrip().endswith(b"}") and rest.lstrip().startswith(b"{"):
        raise InputError("this is a corpus of many documents: pass it as a .jsonl file, or to read_corpus")
    return document_from_record(parse_record(data), name)


def read_story(data: bytes, encoding: str | None, name: str) -> Document:
    return document_from_record(story_record(decode(data, encoding), name), name)


def story_record(story: str, id: str) -> Record:
    """A CNN or DailyMail .story file: a paragraph a line, then each highlight after "@highlight"."""
    article, *highlights = re.split(r"(?m)^@highlight[ \t\r]*$", story)
    return {
        "id": id,
        "story": [line for line in article.splitlines() if line.strip()],
        "summary": [highlights],
    }


def document_from_record(record: Record, default_id: str) -> Document:
    is_native = "sections" not in record or "section_names" in record
    if is_native:
        record = _from_native(record)
    text = _Text()
    builder = Builder()
    speakers, times = _list(record, "sentence_speakers"), _list(record, "sentence_times")
    for number, section in enumerate(_list(record, "sections"), 1):
        if not isinstance(section, dict):
            raise InputError(f"section {number} is not an object: {_SHAPE}")
        # Data frames write 2 as 2.0, and spreadsheets as "2".
        level = re.fullmatch(r"([1-9]\d{0,2})(?:\.0)?", _string(section, "level") or "1")
        if level is None:
            raise InputError(f'the "level" of section {number} is not a whole number from 1: correct it')
        title = _string(section, "title")
        builder.open_section(title, int(level[1]), as_given=True)
        text.add_heading(title)
        for paragraph in _list(section, "paragraphs"):
            units = text.add_paragraph(paragraph)
            builder.add_paragraph(
                _spoken(units, builder.count, speakers, times) if speakers or times else units
            )
    if any(len(values) not in (0, builder.count) for values in (speakers, times)):
        raise InputError(
            f'"sentence_speakers" and "sentence_times" need {builder.count} entries: give one a sentence'
        )
    if not builder.count:
        error = EmptyArticleError if is_native else InputError
        raise error("the record has no sentences: give it some text, or remove it")
    was_cut = text.was_cut
    abstract = [text.add_paragraph(paragraph) for paragraph in _given_paragraphs(record, "abstract")]
    for unit in chain.from_iterable(abstract):
        builder.set_aside(unit, (ABSTRACT_TITLE,), Reason.ABSTRACT)
    document = builder.document(
        text="".join(text.pieces).rstrip(),
        id=_string(record, "id") or default_id,
        title=_string(record, "title"),
        abstract=[tuple(unit.text for unit in paragraph) for paragraph in abstract],
        warnings=[UNPUNCTUATED_WARNING] if was_cut else [],
        language=stated_language(str(record.get("language"))),
    )
    document = replace(
        document, reference=_reference(record), marks=marks_of(record, builder.count), **stated_in(record)
    )
    tree = record.get("discourse")
    if isinstance(tree, dict) and "heads" in tree:
        return replace(document, discourse=checked_heads(tree["heads"], len(document.sentences)))
    return document


def _from_native(record: Record) -> Record:
    """A benchmark's record in nestsum's own shape."""
    if isinstance(record.get("article"), str):
        return from_hub(record)
    if "article_text" in record or "section_names" in record:
        names, bodies = _list(record, "section_names"), _list(record, "sections")
        if not any(bodies):
            names, bodies = [""], [_list(record, "article_text")]
        if len(names) != len(bodies):
            raise InputError('"section_names" and "sections" differ in length: give each section one name')
        abstract = [_SENTENCE_TAG.sub("", str(sentence)) for sentence in _list(record, "abstract_text")]
        sections = [{"title": name, "paragraphs": [body]} for name, body in zip(names, bodies, strict=True)]
        return {"id": record.get("article_id"), "summary": [abstract], "sections": sections}
    if "story" in record:
        return {**record, "sections": [{"paragraphs": record["story"]}]}
    if isinstance(record.get("text"), list):
        summary = record.get("summary")
        return {**record, "summary": summary and [summary], "sections": [{"paragraphs": [record["text"]]}]}
    raise InputError(f'the record has no "sections": {_SHAPE}')


def _spoken(units: list[Unit], first: int, speakers: list[Any], times: list[Any]) -> list[Unit]:
    spoken = []
    for index, unit in enumerate(units, first):
        speaker, time = (values[index] if index < len(values) else None for values in (speakers, times))
        if not isinstance(speaker, str | None) or not isinstance(time, int | float | None):
            raise InputError(
                f"sentence {index} has a bad speaker or time: give a string and seconds, or null"
            )
        spoken.append(unit._replace(speaker=speaker, time=time))
    return spoken


def _given_paragraphs(record: Record, key: str) -> list[Any]:
    value = record.get(key)
    return value.splitlines() if isinstance(value, str) else _list(record, key)


def _reference(record: Record) -> tuple[tuple[str, ...], ...]:
    paragraphs = (_Text().add_paragraph(one) for one in _given_paragraphs(record, "summary"))
    return tuple(tuple(unit.text for unit in units) for units in paragraphs if units)


def _list(record: Record, key: str) -> list[Any]:
    value = record.get(key)
    if value is not None and not isinstance(value, list):
        raise InputError(f'"{key}" is not a list: put it in square brackets')
    return value or []


def _string(record: Record, key: str) -> str:
    value = record.get(key)
    if isinstance(value, list | dict):
        raise InputError(f'"{key}" is not a string: write it as one')
    return "" if value is None else " ".join(str(value).split())


class _Text:
    """The growing text of a record: headings and paragraphs, with a blank line after each."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.was_cut = False
        self._length = 0

    def add_heading(self, title: str) -> None:
        if title:
            self._append(title)

    def add_paragraph(self, paragraph: object) -> list[Unit]:
        offset, units = self._length, list[Unit]()
        if isinstance(paragraph, str):
            spans, was_cut = split_units(paragraph)
            self.was_cut |= was_cut
            tidy = Tidier(paragraph)
            units = [Unit(tidy(paragraph[start:end]), offset + start, offset + end) for start, end in spans]
            text = paragraph
        elif isinstance(paragraph, list) and all(isinstance(sentence, str) for sentence in paragraph):
            for sentence in filter(None, (" ".join(given.split()) for given in paragraph)):
                units.append(Unit(sentence, offset, offset + len(sentence)))
                offset += len(sentence) + 1
            text = " ".join(unit.text for unit in units)
        else:
            raise InputError(
                "a paragraph is neither a string nor a list of strings: write it as one of those"
            )
        if units:
            self._append(text)
        return units

    def _append(self, text: str) -> None:
        self.pieces += (text, "\n\n")
        self._length += len(text) + 2
