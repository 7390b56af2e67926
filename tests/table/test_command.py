import csv
from pathlib import Path

import openpyxl
import pytest
from command_line import record, run, write_lines
from pdf_builder import simple_pdf
from processes import Faults
from samples import ORCHARD, ORCHARD_SENTENCES

import nestsum
from nestsum.summary import ROLES

TABLE = ["table", "--workers", 1, "-n", 1]
TRIAL = """# Tea for sleep

## Introduction

Poor sleep is common in nurses. The aim of this trial was to test whether lime tea improves sleep.

## Methods

We enrolled 84 nurses at two hospitals. They were randomly assigned to lime tea or to hot water.

## Results

Sleep was 31 minutes longer with lime tea than with water (95% CI 12 to 50). Nobody reported harm.

## Discussion

A limitation of our study is that sleep was self-reported. We conclude that lime tea improves sleep.
"""
ENROLLED, ABSENT = "How many nurses were enrolled?", "Which volcano erupted?"


@pytest.fixture(autouse=True)
def faults(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    Path("docs/tea.md").write_text(TRIAL)
    return Faults(tmp_path_factory.mktemp("faults")).apply(monkeypatch)


def rows_in(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def test_each_document_is_read_once_and_gets_a_row(faults):
    Path("docs/a.pdf").write_bytes(simple_pdf("Frost", [("Results", [ORCHARD])]))
    Path("docs/empty.txt").touch()
    Path("docs/wards.md").write_text("| Ward | Enrolled |\n| --- | --- |\n| North | 84 nurses |\n")
    write_lines(Path("more.jsonl"), record("z", ["Last by name."]), record("y", ["Second by line."]))
    outcome = run(*TABLE, "more.jsonl", "docs", "--ask", ENROLLED, "--ask", ABSENT, "--out", "review.csv")
    rows = rows_in("review.csv")
    assert (outcome.code, "6 rows" in outcome.err, "1 with an error" in outcome.err) == (1, True, True)
    assert list(rows) == ["docs/a.pdf", "docs/empty.txt", "docs/tea.md", "docs/wards.md", "z", "y"]
    assert "is empty" in rows["docs/empty.txt"]["error"]
    assert rows["docs/a.pdf"]["summary"].removesuffix(" [p. 1]") in ORCHARD_SENTENCES
    tea = rows["docs/tea.md"]
    assert (tea["title"], tea[ABSENT], tea["warnings"], tea["error"]) == ("Tea for sleep", "", "", "")
    assert tea[ENROLLED] == "We enrolled 84 nurses at two hospitals. [Methods]"
    assert "84 nurses" in rows["docs/wards.md"][ENROLLED]
    for role in ROLES:
        chosen = nestsum.summarize(nestsum.read("docs/tea.md"), role=role).sentences
        assert tea[role].splitlines() == [f"{one.text} [{one.section[0]}]" for one in chosen]
    assert len(faults.readers_of("Tea for sleep")) == 1


def test_it_follows_its_folder_and_its_questions_but_spares_an_edited_table(faults):
    command, out = [*TABLE, "docs", "--out", "docs/review.xlsx"], Path("docs/review.xlsx")

    def lines():
        return list(openpyxl.load_workbook(out).active.values)

    Path("docs/old.txt").write_text(ORCHARD)
    assert run(*command).code == 0
    Path("docs/old.txt").rename("docs/new.txt")
    assert "warning" not in run(*command).err
    assert [line[0] for line in lines()] == ["id", "docs/new.txt", "docs/tea.md"]
    assert len(faults.readers_of("Tea for sleep")) == 1
    assert run(*command, "--ask", ENROLLED).code == 0
    assert "84 nurses" in lines()[2][-3]

    book = openpyxl.load_workbook(out)
    book.active["T2"] = "my note"
    book.save(out)
    outcome = run(*command)
    assert (outcome.code, "has been edited" in outcome.err, lines()[1][-1]) == (2, True, "my note")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--out", "mine.csv"], "the file exists"),
        (["--out", "review.ods"], ".csv or .xlsx"),
        (["--out", "review.csv", "--ask", ""], "a question is empty"),
    ],
)
def test_a_wrong_call_writes_nothing(flags, message):
    Path("mine.csv").write_text("My notes.")
    outcome = run(*TABLE, "docs", *flags)
    assert (outcome.code, message in outcome.err) == (2, True)
    assert sorted(path.name for path in Path().iterdir()) == ["docs", "mine.csv"]
    assert Path("mine.csv").read_text() == "My notes."
