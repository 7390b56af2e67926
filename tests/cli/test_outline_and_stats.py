import pytest
from command_line import record, run, write_lines
from tokenizers import Tokenizer, models, pre_tokenizers

PAPER = {
    "id": "frost",
    "title": "Frost and buds",
    "summary": [["Frost kills young buds."]],
    "sections": [
        {"title": "Methods", "level": 1, "paragraphs": [["We counted buds.", "We waited."], ["It froze."]]},
        {"title": "Results", "level": 1, "paragraphs": []},
        {"title": "Buds", "level": 2, "paragraphs": [["Frost kills buds."]]},
        {"title": "Leaves", "level": 2, "paragraphs": [["Leaves lived. All of them.", "None fell."]]},
    ],
}


@pytest.fixture
def paper(tmp_path):
    return write_lines(tmp_path / "paper.jsonl", PAPER)


def test_the_outline_of_a_record_is_that_record(paper):
    assert run("outline", paper, "--format", "json").records == [PAPER]


def test_the_text_outline_shows_headings_paragraphs_and_indices(paper):
    blocks = run("outline", paper).out.split("\n\n")
    assert blocks[:8] == [
        "Frost and buds\nfrost: 4 sections, 4 paragraphs, 6 sentences",
        "Abstract (never chosen from)",
        "  -  Frost kills young buds.",
        "# Methods",
        "  0  We counted buds.\n  1  We waited.",
        "  2  It froze.",
        "# Results",
        "## Buds",
    ]


def test_back_matter_is_outlined_only_on_request(tmp_path):
    path = write_lines(tmp_path / "a.md", "## Results\n\nThe buds died.\n\n## Funding\n\nA cider mill paid.")
    assert "cider" not in run("outline", path).out
    assert "cider" in run("outline", path, "--include-matter").out


def test_the_figures_of_a_paper(paper):
    [figures] = run("stats", paper, "--format", "json").records
    expected = {"words": 17, "sentences": 6, "paragraphs": 4, "sections": 2, "hi_depth": 4, "hi_width": 3}
    expected |= {"summary_words": 4, "summary_sentences": 1, "novel_1grams": 25, "novel_2grams": 66.6667}
    assert {key: figures[key] for key in expected} == expected


def test_paragraphs_stand_in_for_sections_and_a_summary_may_be_missing(tmp_path):
    story = {"sections": [{"title": "", "level": 1, "paragraphs": [["A b.", "C d."], ["E f."]]}]}
    [figures] = run("stats", write_lines(tmp_path / "news.jsonl", story), "--format", "json").records
    assert [figures[key] for key in ("hi_depth", "hi_width", "summaries", "novel_1grams")] == [
        3,
        1.5,
        0,
        None,
    ]


def test_each_corpus_is_a_column_unless_merged(tmp_path, paper):
    lengths = write_lines(tmp_path / "lengths.jsonl", *(record(str(n), ["word " * n]) for n in range(1, 101)))
    rows = {
        line.rsplit(None, 2)[0]: line.split()[-2:] for line in run("stats", paper, lengths).out.splitlines()
    }
    assert rows["Documents"] == ["1", "100"]
    assert rows["Tokens, 85th percentile"] == ["17", "85"]
    assert run("stats", paper, lengths, "--merge", "--format", "json").records[0]["documents"] == 101


def test_tokens_are_counted_by_a_tokenizer_without_its_truncation(tmp_path, paper):
    tokenizer = Tokenizer(models.WordLevel({"?": 0}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.enable_truncation(2)
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    assert run("stats", paper, "--tokenizer", tmp_path, "--format", "json").records[0]["tokens"] == 17 + 7

    code, _, err = run("stats", paper, "--tokenizer", tmp_path / "absent.json")
    assert (code, "absent.json: no tokenizer" in err) == (1, True)


def test_omitted_lists_each_piece_with_its_reason(tmp_path):
    path = write_lines(tmp_path / "a.md", "The buds died.\n\n```\ncount(buds)\n```\n\n© 2020 The Mill")
    assert run("outline", path, "--omitted").out.splitlines()[1:] == [
        "code       count(buds)",
        "statement  © 2020 The Mill",
    ]
    [with_omitted] = run("outline", path, "--omitted", "--format", "json").records
    assert with_omitted["omitted"][0] == {"text": "count(buds)", "reason": "code", "page": None}


def test_omitted_explains_a_file_with_no_sentences(tmp_path):
    path = write_lines(tmp_path / "a.md", "| Sort | Trees |\n|---|---|\n| Cox | 40 |")
    assert "table  Cox | 40" in run("outline", path, "--omitted").out


def test_a_record_keeps_its_abstract_authors_and_speakers(tmp_path):
    given = PAPER | {
        "abstract": "Buds die. Leaves live.\nFans help.",
        "authors": ["Ann Roe"],
        "year": 2020,
        "doi": "10.1234/frost",
    }
    given |= {"sentence_speakers": ["Ann"] * 5 + [None], "sentence_times": [0, 1.5, 3, 4, 65, None]}
    path = write_lines(tmp_path / "talk.jsonl", given)
    assert run("outline", path, "--format", "json").records == [given]
    assert "(Ann, 1:05) Leaves lived." in run("outline", path).out
