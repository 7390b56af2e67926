"""The benchmarks in the forms that people download."""

import hashlib
import json

import pyarrow
import pytest
from pyarrow import parquet

from nestsum import InputError, read_corpus
from nestsum.reading import is_corpus

NEWS = {
    "id": "ab12",
    "article": "LEEDS -- The weir broke on Sunday. Mr. Hale said it was old. No one was hurt.",
    "highlights": "Weir breaks .\nNo one is hurt, says St. John's .",
}
LINES = ["we sowed 3 . 5 acres of rye .", "it grew well ( fig . 1 ) ."]
ABSTRACT = " rye grew . \n we sowed it . "


def written(path, *records):
    if path.suffix == ".jsonl":
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
    else:
        parquet.write_table(pyarrow.Table.from_pylist(list(records)), path)
    return path


@pytest.mark.parametrize("name", ["train.jsonl", "train-00000-of-00003.parquet", "0000"])
@pytest.mark.parametrize(
    ("record", "sentences", "reference"),
    [
        (
            NEWS,
            ["LEEDS -- The weir broke on Sunday.", "Mr. Hale said it was old.", "No one was hurt."],
            ("Weir breaks .", "No one is hurt, says St. John's ."),
        ),
        (
            {"article": "\n".join(LINES), "abstract": ABSTRACT, "section_names": "intro\nresults"},
            LINES,
            ("rye grew .", "we sowed it ."),
        ),
        ({"article": " \n ".join(LINES), "abstract": ABSTRACT}, LINES, ("rye grew .", "we sowed it .")),
        (
            {"article": "we sowed rye . it grew well .", "abstract": ABSTRACT},
            ["we sowed rye .", "it grew well ."],
            ("rye grew .", "we sowed it ."),
        ),
    ],
)
def test_the_hubs_records(tmp_path, name, record, sentences, reference):
    path = written(tmp_path / name, record)
    assert is_corpus(path)
    (document,) = read_corpus(path)
    assert [sentence.text for sentence in document.sentences] == sentences
    assert (document.reference, document.abstract) == ((reference,), ())
    assert document.id == record.get("id", f"{path}:1")


def test_a_row_with_no_article_is_left_out_and_a_cut_file_is_named(tmp_path, caplog):
    path = written(tmp_path / "set.parquet", NEWS | {"article": ""}, NEWS)
    assert len(list(read_corpus(path))) == 1
    assert "has no article" in caplog.text
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(InputError, match=r"set\.parquet: the Parquet file is damaged"):
        list(read_corpus(path))


def test_a_list_of_urls_names_its_stories(tmp_path):
    urls = [f"http://example.org/{name}" for name in ("weir", "mill", "lock")]
    names = [hashlib.sha1(url.encode()).hexdigest() for url in urls]
    for name, source in zip(names, ("cnn", "dailymail", "cnn"), strict=True):
        (tmp_path / source / "stories").mkdir(parents=True, exist_ok=True)
        (tmp_path / source / "stories" / f"{name}.story").write_text("It broke.\n\n@highlight\n\nBroken")
    (tmp_path / "url_lists").mkdir()
    path = tmp_path / "url_lists" / "all_train.txt"
    path.write_bytes(f"{urls[1]}\r\n{urls[0]}\r\n".encode())
    assert is_corpus(path)
    assert [document.id for document in read_corpus(path)] == [names[1], names[0]]

    path.write_text("http://example.org/other\n")
    assert not is_corpus(path)
    with pytest.raises(InputError, match="line 1 is the URL of a story that is not here"):
        list(read_corpus(path))
