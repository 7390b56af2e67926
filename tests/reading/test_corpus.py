import contextlib
import gzip
import json
import lzma

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from outlines import assert_offsets_match, headings, texts

from nestsum import InputError, read, read_corpus
from nestsum.reading import corpus, is_corpus

RECORD = {
    "id": 7,
    "title": "Nets",
    "summary": ["Nets work. Buy some."],
    "sections": [
        {"title": "Trial", "level": 1, "paragraphs": []},
        {"title": "References", "level": 2.0, "paragraphs": ["Birds left. Fruit grew.", ["One. Unit.", " "]]},
    ],
}
LINE = json.dumps(RECORD).encode() + b"\n"
STORY = (
    "Hail fell. Roofs broke.\n\nNobody was hurt.\n\n@highlight\n\nHail hits town\n\n@highlight\n\nNo injuries"
)


def write(tmp_path, data, name="set.jsonl"):
    (tmp_path / name).write_bytes(data)
    return tmp_path / name


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("set.jsonl", bytes),
        ("set.jsonl.gz", gzip.compress),
        ("set.jsonl.xz", lzma.compress),
        ("set.txt", lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n")),
        ("set", lzma.compress),
    ],
)
def test_a_record_is_read_as_it_stands(tmp_path, name, pack):
    path = write(tmp_path, pack(LINE + b'{"sections": [{"paragraphs": ["Rain."]}]}'), name)
    first, second = read_corpus(path)
    assert is_corpus(path)
    assert (first.id, first.title, first.reference) == ("7", "Nets", (("Nets work.", "Buy some."),))
    assert texts(first) == ["Birds left.", "Fruit grew.", "One. Unit."]
    assert first.sections[1].path == ("Trial", "References")
    assert "Buy some" not in first.text
    assert second.id in (f"{path}:2", f"{path}:3")
    assert_offsets_match(first)


def test_documents_are_not_corpora(tmp_path):
    assert not is_corpus(write(tmp_path, b"Hail fell.", "note.txt"))
    assert not is_corpus(write(tmp_path, json.dumps(RECORD, indent=1).encode(), "one.json"))
    assert not is_corpus(tmp_path)
    assert not is_corpus(tmp_path / "gone.txt")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"sections": [', "not valid JSON"),
        (b"[1]", "JSON object"),
        (b'{"text": "Rain."}', 'no "sections"'),
        (b'{"sections": "Rain."}', "not a list"),
        (b'{"sections": ["Rain."]}', "section 1 is not an object"),
        (b'{"sections": [{"level": 0}]}', "whole number"),
        (b'{"sections": [{"paragraphs": [[1]]}]}', "a paragraph is neither"),
        (b'{"sections": []}', "no sentences"),
        (b'{"id": "caf\xe9"}', "UTF-8"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_line_is_named_after_the_good_ones_are_read(tmp_path, line, cause):
    documents = read_corpus(write(tmp_path, LINE + b"\n" + line))
    assert next(documents).id == "7"
    with pytest.raises(InputError, match=rf"set\.jsonl, line 3: .*{cause}"):
        next(documents)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n", "is empty"),
        (lzma.compress(LINE)[:-30], "cut short"),
        (LINE.decode().encode("utf-16"), "UTF-8"),
    ],
    ids=["empty", "cut", "utf-16"],
)
def test_a_bad_file(tmp_path, data, cause):
    with pytest.raises(InputError, match=rf"set\.jsonl: .*{cause}"):
        list(read_corpus(write(tmp_path, data)))


def test_a_line_past_the_limit_does_not_hide_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "MAX_LINE_BYTES", len(LINE))
    path = write(tmp_path, b"x" * 3 * len(LINE) + b"\n" + LINE)
    long, good = corpus.corpus_lines(path)
    assert good == (2, LINE)
    with pytest.raises(InputError, match=r"line 1: .*over the limit"):
        corpus.document_from_line(long[1], path, 1)


def test_half_a_surrogate_pair_is_replaced(tmp_path):
    [document] = read_corpus(write(tmp_path, rb'{"sections": [{"paragraphs": [["a \ud83d \ud83c\udf27"]]}]}'))
    assert texts(document) == ["a ? 🌧"]


def test_the_format_of_cohan_et_al(tmp_path, caplog):
    paper = {
        "article_id": "P1",
        "article_text": ["hail fell . it hurt .", "roofs broke ."],
        "abstract_text": ["<S> hail is bad . </S>"],
        "section_names": ["storm", "damage"],
        "sections": [["hail fell . it hurt ."], ["roofs broke ."]],
    }
    empty = {**paper, "article_text": [""], "section_names": ["images"], "sections": [[""]]}
    [document] = read_corpus(write(tmp_path, f"{json.dumps(empty)}\n{json.dumps(paper)}".encode(), "val.txt"))
    assert (document.id, document.reference) == ("P1", (("hail is bad .",),))
    assert (texts(document), headings(document)) == (paper["article_text"], [(1, "storm"), (1, "damage")])
    assert "line 1 has no article" in caplog.text


def test_unsectioned_sentence_lists(tmp_path):
    [document] = read_corpus(
        write(tmp_path, b'{"text": ["a b . c .", "d ."], "summary": ["e . f .", "g ."]}')
    )
    assert (texts(document), document.reference) == (["a b . c .", "d ."], (("e . f .", "g ."),))


def test_stories(tmp_path):
    path = write(tmp_path, STORY.encode(), "b.story")
    write(tmp_path, STORY.replace("\n", "\r\n").encode(), "a.story")
    documents = list(read_corpus(tmp_path))
    assert is_corpus(tmp_path)
    assert [document.id for document in documents] == ["a", "b"]
    for document in [*documents, *read_corpus(path), read(path)]:
        assert texts(document) == ["Hail fell.", "Roofs broke.", "Nobody was hurt."]
        assert document.reference == (("Hail hits town", "No injuries"),)


def test_every_native_sample(shared):
    for path in (shared / "native").iterdir():
        document = next(read_corpus(path))
        assert is_corpus(path)
        assert len(document.sentences) > 2
        assert document.reference
        assert_offsets_match(document)


KEYS = "id title summary sections paragraphs level text article_text abstract_text section_names story"
VALUES = st.recursive(
    st.sampled_from([None, True, 2, -1.5, "", "Rain fell. It stopped."]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=12,
)


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=3), st.booleans())
def test_any_json_gives_a_document_or_an_input_error(changes, from_good):
    line = json.dumps({**RECORD, **changes} if from_good else changes).encode()
    with contextlib.suppress(InputError):
        assert_offsets_match(corpus.document_from_line(line, "set.jsonl", 1))
