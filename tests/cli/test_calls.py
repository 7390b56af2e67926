"""How a call is parsed, and what its help and its errors say."""

import pytest
from command_line import record, run, write_lines
from samples import ORCHARD

from nestsum import read_corpus
from nestsum.cli.app import COMMANDS
from nestsum.cli.train import train, training_progress


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_lines(tmp_path / "orchard.txt", ORCHARD)
    return tmp_path


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("sumarize orchard.txt", "'summarize'"),
        ("orchard.txt -n 3", "orchard.txt is a file, and no command"),
        ("summarize", "`nestsum summarize --help`"),
        ("summarize orchard.txt --word 3", "--words"),
        ("summarize orchard.txt -n", "-n"),
        ("summarize orchard.txt -n three", "'three'"),
        ("outline orchard.txt --format yaml", "'json'"),
        ("stats orchard.txt --limit 0", "--limit is 0: give a whole number, 1 or more"),
        ("stats orchard.txt --limit few", "'few' is not a valid integer."),
        ("serve --port 65536", "--port is 65536: give a whole number, 0 to 65535"),
        ("highlight a.pdf b\x1b[2J.pdf", r"b\x1b[2J.pdf"),
    ],
)
def test_a_wrong_call_gets_one_line_like_any_other_error(call, said):
    code, out, err = run(*call.split())
    assert (code, out, err.count("\n"), err.startswith("error: ")) == (2, "", 1, True)
    assert said in err


def test_no_arguments_give_the_help():
    assert run() == (2, "", run("--help").out)


def test_a_name_after_two_hyphens_is_a_file(folder):
    write_lines(folder / "-n.txt", "Buds died.")
    assert run("summarize", "--model", "lead", "--", "-n.txt") == (0, "Buds died.\n", "")


def test_the_help_cuts_no_description_short():
    shown = " ".join(run("--help").out.split()).partition("Commands:")[2]
    assert "..." not in shown
    assert "in a colour for each role." in shown


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_in_plain_words(command):
    code, out, err = run(command, "-h")
    assert (code, err, "x>=" in out or "<=x" in out, "[text|" in out) == (0, "", False, False)


@pytest.mark.parametrize(
    ("call", "name"),
    [
        ("highlight a.pdf --out", "--out"),
        ("highlight", "PDF"),
        ("batch orchard.txt --out", "--out"),
        ("train fast --val a --out b --train", "--train"),
        ("reproduce histruct-2 --data a --out", "--out"),
        ("mcp --root", "--root"),
    ],
)
@pytest.mark.parametrize("path", ["-", ""])
def test_a_hyphen_or_an_empty_name_is_no_path(folder, call, name, path):
    code, _, err = run(*call.split(), path)
    assert (code, err.startswith(f"error: {name} ")) == (2, True)
    assert [file.name for file in folder.iterdir()] == ["orchard.txt"]


@pytest.mark.parametrize("files", ["--train a b", "--train=a b", "--train a --train b"])
def test_a_list_of_files_goes_on_to_the_next_flag(files):
    given = train.make_context("train", f"fast {files} --val c --out d".split()).params
    assert [path.name for path in given["train_paths"]] == ["a", "b"]


def test_the_usage_of_train_has_the_preset_before_the_lists_of_files():
    assert run("train", "-h").out.startswith("Usage: nestsum train PRESET_OR_CONFIG [OPTIONS]")


def test_training_warns_once_of_a_record_however_often_it_is_read(folder, capsys):
    empty = {"article_id": "a", "article_text": [], "abstract_text": [], "sections": [], "section_names": []}
    write_lines(folder / "c.jsonl", empty, record("b", ["Vines lived."]))
    with training_progress():
        for _ in range(3):
            list(read_corpus("c.jsonl"))
    assert capsys.readouterr().err == "warning: c.jsonl, line 1 has no article, and is left out\n"
