"""Users' own discourse trees, and `outline --trees`."""

import json
import lzma

import pytest
from command_line import record, run, write_lines

from nestsum import Document, InputError
from nestsum.parsing.discourse.supplied import with_discourse
from nestsum.render.trees import format_discourse
from nestsum.support.heads import depths_of

SENTENCES = ["Frost came, as we feared.", "The buds (all of them) died.", "The leaves died too."]
DIS = """( Root (span 1 5)
  ( Satellite (leaf 1) (rel2par heading) (text _!Bad news_!) )
  ( Nucleus (span 2 5) (rel2par span)
    ( Satellite (span 2 3) (rel2par cause)
      ( Nucleus (leaf 2) (rel2par span) (text _!Frost came ,_!) )
      ( Satellite (leaf 3) (rel2par comment) (text _!as we feared . <P>_!) )
    )
    ( Nucleus (span 4 5) (rel2par span)
      ( Nucleus (leaf 4) (rel2par list) (text _!The buds ( all of them ) died ._!) )
      ( Nucleus (leaf 5) (rel2par list) (text _!The leaves died too ._!) )
    )
  )
)
"""
RSD = """1\tBad news\t_\t_\t_\t_\t4\theading_r\t_\t_
2\tFrost came ,\t_\t_\t_\t_\t4\tcause_r\t_\t_
3\tas we feared .\t_\t_\t_\t_\t2\tcomment_r\t_\t_
4\tThe buds -LRB- all of them -RRB- died .\t_\t_\t_\t_\t0\tROOT\t_\t_
5\tThe leaves died too .\t_\t_\t_\t_\t4\tlist_m\t_\t_
"""
HEADS = (1, -1, -1)
DOCUMENT = Document.from_sentences(SENTENCES)


@pytest.fixture
def files(tmp_path):
    (tmp_path / "frost.txt").write_text(" ".join(SENTENCES))
    (tmp_path / "frost.dis").write_text(DIS)
    return tmp_path / "frost.txt", tmp_path / "frost.dis"


@pytest.mark.parametrize(("name", "source"), [("tree.dis", DIS), ("TREE.RSD", RSD)])
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_clauses_give_the_heads_of_sentences(tmp_path, name, source, encoding, newline):
    (tmp_path / name).write_text(source, encoding, newline=newline)
    assert with_discourse(DOCUMENT, tmp_path / name).discourse == HEADS


def test_gums_own_files_give_nearly_the_heads_of_its_sentence_trees(shared):
    with lzma.open(shared / "discourse" / "gum-sentences.jsonl.xz") as lines:
        records = {fields["id"]: fields for fields in map(json.loads, lines)}
    paths = [*shared.glob("discourse/samples/*.dis"), *shared.glob("discourse/samples/*.rsd")]
    agree = []
    for path in paths:
        gold = records[path.stem]
        heads = with_discourse(Document.from_sentences(gold["sentences"]), path).discourse
        agree += [own == other for own, other in zip(heads, gold["head"], strict=True)]
    assert sum(agree) > 0.95 * len(agree)


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.dis", DIS[:-3], "brackets all close"),
        ("a.dis", DIS + ")", "line 14 closes a bracket"),
        ("a.dis", DIS.replace("Nucleus (leaf 2)", "Satellite (leaf 2)"), "line 7 has no nucleus"),
        ("a.dis", DIS.replace("leaves", "twigs"), "sentence 2 .* is not in the tree"),
        ("a.rsd", RSD.replace("\t", " "), "line 1 has too few columns"),
        ("a.rsd", RSD.replace("\t0\t", "\t9\t"), "head of unit '4' is '9'"),
        ("a.rsd", RSD.replace("\t0\t", "\t3\t"), "its own ancestor"),
        ("a.rs3", DIS, "give a .dis or .rsd"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, source, cause):
    (tmp_path / name).write_text(source)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        with_discourse(DOCUMENT, tmp_path / name)


@pytest.mark.parametrize(
    ("heads", "cause"),
    [
        ([-1, 0], "2 heads for 3 sentences"),
        ([-1, 0, 3], "sentence 2 is 3"),
        ([-1, "0", 0], "sentence 1 is '0'"),
        ([-1, 2, 1], "its own ancestor"),
        (None, "not a list"),
    ],
)
def test_bad_heads_are_refused(heads, cause):
    with pytest.raises(InputError, match=cause):
        with_discourse(DOCUMENT, heads)


def test_the_terminal_shows_each_sentence_under_its_head():
    document = Document.from_sentences(["One.", "Two.", "Three \x1b[2J.", "Four " * 9, "Five."])
    assert format_discourse(document, [1, -1, 1, 0, -1], width=30).splitlines()[1:] == [
        "",
        "1  Two.",
        "├─ 0  One.",
        "│  └─ 3  Four Four Four Four …",
        "└─ 2  Three \\x1b[2J.",
        "",
        "4  Five.",
    ]


def test_a_deep_tree_is_not_indented_for_ever():
    lines = format_discourse(Document.from_sentences(["Go."] * 2_000), range(-1, 1_999)).splitlines()
    assert lines[-1].strip() == "└─ 1999 (under 1998)  Go."
    assert len(lines[-1]) < 80


def test_outline_gives_both_trees_in_json(files):
    [fields] = run("outline", files[0], "--trees", "--format", "json").records
    assert len(depths_of(fields["discourse"]["heads"])) == 3
    assert fields["discourse"]["tree"][0][::2] == [0, 3]
    first = fields["syntax"][0]
    assert first["words"] == ["Frost", "came", ",", "as", "we", "feared", "."]
    assert (first["heads"][:2], first["relations"][:2]) == ([1, -1], ["nsubj", "ROOT"])


def test_outline_shows_the_given_tree(files):
    assert f"1  {SENTENCES[1]}\n└─ 0  " in run("outline", files[0], "--trees", "--discourse", files[1]).out


def test_a_corpus_record_carries_its_own_tree(tmp_path):
    rows = [record("a", SENTENCES) | {"discourse": {"heads": heads}} for heads in ([2, 2, -1], [0, 0, 0])]
    outcome = run("outline", write_lines(tmp_path / "c.jsonl", *rows), "--trees")
    assert f"2  {SENTENCES[2]}\n├─ 0  " in outcome.out
    assert outcome.code == 1
    assert "line 2: sentence 0 is its own ancestor" in outcome.err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["outline", "TEXT"], "add --trees"),
        (["outline", "TEXT", "TEXT", "--trees"], "the tree of one document"),
        (["summarize", "TEXT", "--model", "lead"], "lead reads no discourse tree"),
    ],
)
def test_a_tree_that_would_not_be_used_is_a_wrong_call(files, command, cause):
    outcome = run(*(files[0] if word == "TEXT" else word for word in command), "--discourse", files[1])
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err
