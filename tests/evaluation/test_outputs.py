import gzip
import json
from dataclasses import replace

import pytest
from command_line import write_lines

from nestsum import Document, InputError
from nestsum.evaluation.outputs import OutputsSystem

CHOSEN = ["The frost came early.", "Half the buds died."]
DOCUMENT = replace(
    Document.from_sentences([CHOSEN[0], "We counted the buds.", CHOSEN[1]], id="7"),
    reference=(("Buds died.",),),
)


def extract(path, document=DOCUMENT):
    system = OutputsSystem(str(path))
    system.advance(document)
    return system.extract(document)


@pytest.mark.parametrize(
    "row",
    [
        {"id": "7", "summary": CHOSEN},
        {"id": 7, "summary": [CHOSEN]},
        {"id": "7", "summary": " ".join(CHOSEN)},
        {"id": "7", "summary": "Buds died.", "prediction": "\n".join(CHOSEN)},
        {
            "id": "7",
            "sentences": [{"text": CHOSEN[0]}, {"text": "No.", "selected": False}, {"text": CHOSEN[1]}],
        },
        {"summary": CHOSEN},
        CHOSEN,
        json.dumps(" ".join(CHOSEN)),
    ],
)
def test_the_forms_of_a_json_line(tmp_path, row):
    found = extract(write_lines(tmp_path / "out.jsonl", row))
    assert (found.sentences, found.indices) == (CHOSEN, [0, 2])


@pytest.mark.parametrize("separator", [" ", "<q>", " <n> "])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_plain_lines_however_they_are_saved(tmp_path, separator, encoding):
    path = tmp_path / "out.txt.gz"
    path.write_bytes(gzip.compress(f"{separator.join(CHOSEN)}\r\n\r\n".encode(encoding)))
    assert extract(path).sentences == CHOSEN


@pytest.mark.parametrize("item", [" ".join(CHOSEN), CHOSEN, {"id": "7", "summary": CHOSEN}])
def test_a_json_file_may_be_one_array(tmp_path, item):
    assert extract(write_lines(tmp_path / "out.json", json.dumps([item], indent=2))).sentences == CHOSEN


@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_any_line_end_separates_summaries(tmp_path, line_end):
    (tmp_path / "out.txt").write_bytes(line_end.join(CHOSEN).encode())
    assert extract(tmp_path / "out.txt").sentences == CHOSEN[:1]


def test_tokenized_sentences_are_found_in_the_document(tmp_path):
    assert extract(write_lines(tmp_path / "out.txt", "half the buds died .<q>all is lost .")).indices == [2]


def test_a_later_success_replaces_a_failed_row(tmp_path):
    failed = {"id": "7", "error": "out of memory"}
    assert (
        extract(write_lines(tmp_path / "a.jsonl", failed, {"id": "7", "summary": CHOSEN})).sentences == CHOSEN
    )
    with pytest.raises(InputError, match="no summary"):
        extract(write_lines(tmp_path / "b.jsonl", failed))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "empty"),
        ([CHOSEN, "{broken"], "line 2"),
        ([{"id": "7", "answer": "Yes."}], "line 1"),
        ([{"id": "7", "summary": [1, 2]}], "line 1"),
        ([{"id": "7", "summary": "A."}, {"summary": "B."}], "only some summaries"),
        ([{"id": "7", "summary": "A."}, {"id": "7", "summary": "B."}], "two different"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, rows, message):
    with pytest.raises(InputError, match=rf"out\.jsonl.*{message}"):
        OutputsSystem(str(write_lines(tmp_path / "out.jsonl", *rows)))


@pytest.mark.parametrize("shift", [0, 1])
def test_summaries_in_the_wrong_order_get_a_warning(tmp_path, shift):
    texts = [f"Plot p{number} gave y{number} apples." for number in range(30)]
    system = OutputsSystem(str(write_lines(tmp_path / "out.txt", *texts[shift:], *texts[:shift])))
    for text in texts:
        document = replace(Document.from_sentences([text]), reference=((text,),))
        system.advance(document)
        system.extract(document)
    assert ["order" in warning for warning in system.finish(whole_corpus=True)] == [True] * shift
