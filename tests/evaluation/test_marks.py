"""`evaluate` on corpora in which people marked sentences."""

from command_line import record, run, write_lines

from nestsum import Summarizer, read_corpus
from nestsum.evaluation.systems import ModelSystem

TEXTS = [
    "We asked whether nets keep hail off the apples.",
    "Nets cut the loss from 31.5% to 12.5% of 240 trees.",
    "Growers in the valley should put nets over their apples.",
]


def measures(tmp_path, *rows, sentences=2):
    path = write_lines(tmp_path / "marked.jsonl", *rows)
    outcome = run("evaluate", path, "--model", "lead", "-n", sentences, "--format", "json")
    assert outcome.code == 0, outcome.err
    return outcome.records[0]["systems"][0]["measures"]


def test_a_corpus_with_marks_and_no_summaries_is_scored_by_the_marks(tmp_path):
    first = record("a", TEXTS) | {"key": [1], "items": [["2b"], ["17a"], ["22"]]}
    second = record("b", TEXTS) | {"key": [0, 1], "questions": [{"query": "What to do?", "evidence": [2]}]}
    expected = {"aim": 100, "result": 100, "conclusion": 0, "items": 66.6667, "evidence": 0, "keys": 75}
    assert measures(tmp_path, first, second) == expected
    assert "Keys" in run("evaluate", tmp_path / "marked.jsonl", "--model", "lead").out


def test_numbers_are_those_of_the_reference(tmp_path):
    row = record("a", TEXTS, ["Of 240 trees in 12 orchards, 31.5% or 12.5% were hit."])
    assert measures(tmp_path, row, sentences=1) == {"numbers": 0}
    assert measures(tmp_path, row, sentences=2) == {"numbers": 100}


def test_fields_of_another_shape_are_no_marks(tmp_path):
    rows = [record("a", TEXTS) | own for own in ({"key": "abc"}, {"key": [7]}, {"roles": ["author"]})]
    assert [one.marks for one in read_corpus(write_lines(tmp_path / "own.jsonl", *rows))] == [None] * 3


def test_a_model_sees_no_reference_or_marks_and_no_abstract_under_rouge(tmp_path):
    seen = []

    class Watched(Summarizer):
        def summarize(self, document, **options):
            seen.append((document.abstract, document.reference, document.marks))
            return super().summarize(document, **options)

    marked = record("a", TEXTS) | {"abstract": ["Nets work."], "key": [1]}
    for document in read_corpus(write_lines(tmp_path / "c.jsonl", marked, marked | {"summary": "Nets pay."})):
        ModelSystem(Watched("lead")).extract(document)
    assert seen == [((("Nets work.",),), (), None), ((), (), None)]
