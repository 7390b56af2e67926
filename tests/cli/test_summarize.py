import pytest
from command_line import record, run, write_lines
from samples import ORCHARD, ORCHARD_SENTENCES

LEAD = ("summarize", "--model", "lead")
JSON = ("--format", "json")


@pytest.fixture
def orchard(tmp_path):
    return write_lines(tmp_path / "orchard.txt", ORCHARD)


@pytest.mark.parametrize(
    ("flags", "indices"),
    [
        (["-n", 2], [0, 1]),
        (["--words", 14], [0]),
        (["--ratio", 1], range(5)),
        (["-n", 2, "--keep", 3], [0, 3]),
    ],
)
def test_piped_text_is_the_sentences_alone(orchard, flags, indices):
    assert run(*LEAD, orchard, *flags) == (0, "".join(f"{ORCHARD_SENTENCES[i]}\n" for i in indices), "")


def test_a_query_steers_the_summary(orchard):
    assert run(*LEAD, orchard, "-n", 1, "--query", "cider price").out == ORCHARD_SENTENCES[4] + "\n"


def test_an_empty_summary_gives_a_pipe_no_line(orchard):
    code, out, err = run(*LEAD, orchard, "--query", "Who won the chess tournament?")
    assert (code, out, err.startswith("warning: ")) == (0, "", True)


def test_an_encoding_may_be_given(tmp_path):
    data = "The dose was 5 µg.".encode("cp437")
    (tmp_path / "a.txt").write_bytes(data)
    for name in (tmp_path / "a.txt", "-"):
        assert run(*LEAD, name, "-n", 1, "--encoding", "cp437", stdin=data).out == "The dose was 5 µg.\n"
    assert run(*LEAD, "-", "--encoding", "klingon").code == 2


def test_standard_input():
    [summary] = run(*LEAD, "-", "-n", 1, "--all", *JSON, stdin=ORCHARD.encode()).records
    assert (summary["id"], summary["model"], summary["text"]) == ("-", "lead", ORCHARD)
    assert [one["selected"] for one in summary["sentences"]] == [True, False, False, False, False]


def test_a_corpus_may_come_on_standard_input(tmp_path):
    corpus = write_lines(tmp_path / "c.jsonl", record("a", ["Buds died."]), "", record("b", ["Vines lived."]))
    assert run(*LEAD, "-", "-n", 1, stdin=corpus.read_bytes()) == run(*LEAD, corpus, "-n", 1)


def test_a_benchmarks_empty_article_is_only_a_warning(tmp_path):
    empty = {"article_id": "a", "article_text": [], "abstract_text": [], "sections": [], "section_names": []}
    outcome = run(*LEAD, write_lines(tmp_path / "c.jsonl", empty, record("b", ["Vines lived."])), *JSON)
    assert (outcome.code, outcome.err.startswith("warning: "), len(outcome.records)) == (0, True, 1)


def test_several_results_are_headed_by_their_ids(tmp_path):
    corpus = write_lines(tmp_path / "c.jsonl", record("a", ["Buds died."]), record("b", ["Vines lived."]))
    assert run(*LEAD, corpus, "-n", 1).out == "==> a <==\nBuds died.\n\n==> b <==\nVines lived.\n"


def test_per_section_with_hidden_citations(tmp_path):
    first, second, third, fourth, _ = ORCHARD_SENTENCES
    path = write_lines(
        tmp_path / "a.md", f"## Frost\n\n{first[:-1]} [2]. {second}\n\n## Plans\n\n{third} {fourth}"
    )
    lines = run(*LEAD, path, "-n", 1, "--per-section", "--hide-citations").out.splitlines()
    assert lines == [f"{first}\t[Frost]", f"{third}\t[Plans]"]


def test_merge_gives_one_summary_without_repeats(tmp_path):
    first, second, third = ORCHARD_SENTENCES[:3]
    corpus = write_lines(tmp_path / "c.jsonl", record("a", [first, second]), record("b", [first, third]))
    [summary] = run(*LEAD, corpus, "--merge", "-n", 3, *JSON).records
    sources = {one["text"]: one["source"] for one in summary["sentences"]}
    assert (len(sources), sources[second], sources[third]) == (3, "a", "b")


@pytest.mark.parametrize(
    ("name", "content"), [("gone.txt", None), ("empty.txt", b""), ("cut.xml", b"<article><bo")]
)
def test_a_bad_file_gets_one_line_and_the_others_are_summarized(tmp_path, orchard, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    outcome = run(*LEAD, tmp_path / name, orchard, "-n", 1, *JSON)
    [message] = outcome.err.splitlines()
    assert (outcome.code, message.count(name)) == (1, 1)
    assert [summary["id"] for summary in outcome.records] == [str(orchard)]


def test_a_bad_corpus_line_is_named_by_its_number(tmp_path):
    good = ORCHARD_SENTENCES
    corpus = write_lines(tmp_path / "c.jsonl", record("a", good), "{broken", record("c", good))
    outcome = run(*LEAD, corpus, "-n", 1, *JSON)
    [message] = outcome.err.splitlines()
    assert (outcome.code, "2" in message.partition("c.jsonl")[2]) == (1, True)
    assert [summary["id"] for summary in outcome.records] == ["a", "c"]


def test_a_budget_too_small_for_one_document_does_not_stop_the_next(tmp_path):
    corpus = write_lines(
        tmp_path / "c.jsonl", record("long", ORCHARD_SENTENCES), record("short", ["Buds died."])
    )
    outcome = run(*LEAD, corpus, "--words", 3, *JSON)
    assert (outcome.code, outcome.err.startswith("error: long: ")) == (1, True)
    assert [summary["id"] for summary in outcome.records] == ["short"]


def test_a_bad_model_folder_gets_one_line(tmp_path, orchard):
    code, out, err = run("summarize", orchard, "--model", tmp_path)
    assert (code, out, err.count("\n"), str(tmp_path) in err) == (1, "", 1, True)


@pytest.mark.parametrize(
    "flags",
    [
        ["-n", 0],
        ["--words", -3],
        ["--ratio", 20],
        ["--ratio", "nan"],
        ["-n", 2, "--words", 50],
        ["--merge", "--keep", 0],
        ["--merge", "--per-section"],
        ["--format", "yaml"],
        ["--selection", "random"],
    ],
)
def test_a_wrong_call_exits_2_and_names_the_flag(orchard, flags):
    code, out, err = run(*LEAD, orchard, *flags)
    assert (code, out, flags[0] in err) == (2, "", True)


def test_with_a_query_an_aside_may_be_kept(tmp_path):
    path = write_lines(
        tmp_path / "a.md", "The buds died in April.\n\n| Tree | Buds |\n|---|---|\n| Pear | 12 |"
    )
    code, out, _ = run(*LEAD, path, "--query", "When did the buds die?", "--keep", 1, "-n", 1)
    assert (code, "Pear" in out) == (0, True)


def test_keeping_a_sentence_that_is_not_there_is_a_wrong_call(orchard):
    message = "error: --keep has 99: give the index of a sentence, from 0 to 4\n"
    assert run(*LEAD, orchard, "--keep", 99) == (2, "", message)


def test_warnings_go_to_standard_error_and_into_the_json(orchard):
    outcome = run(*LEAD, orchard, "-n", 1, "--keep", 2, "--keep", 3, *JSON)
    [warning] = outcome.records[0]["warnings"]
    assert (outcome.code, outcome.err) == (0, f"warning: {orchard}: {warning}\n")
