"""What only a real process shows: pipes, terminals, signals and imports."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from command_line import record, write_lines
from samples import ORCHARD, ORCHARD_SENTENCES

NESTSUM = [sys.executable, "-m", "nestsum"]
LEAD = ["summarize", "--model", "lead"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and signals")


def on_a_terminal(*arguments, **environment):
    reader, writer = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "50", "NO_COLOR": "", **environment}
    shown = b""
    with subprocess.Popen([*NESTSUM, *arguments], stdout=writer, stderr=writer, env=environment) as process:
        os.close(writer)
        with suppress(OSError):
            while chunk := os.read(reader, 4096):
                shown += chunk
    os.close(reader)
    assert process.returncode == 0
    return shown.decode()


def without_styles(shown):
    return re.sub(r"\x1b\[[\d;]*m", "", shown).splitlines()


@pytest.fixture
def marked_up(tmp_path):
    sentences = [ORCHARD_SENTENCES[0], "Sale [red]now[/red] :sun: \x1b[2J at the 雨 stall."]
    sections = [{"title": "Frost", "level": 1, "paragraphs": [sentences]}]
    return write_lines(tmp_path / "c.jsonl", {"id": "a", "title": "Orchard news", "sections": sections})


@pytest.fixture
def long_corpus(tmp_path):
    return write_lines(tmp_path / "long.jsonl", *[record("a", ORCHARD_SENTENCES, ["Frost came."])] * 2000)


@posix_only
def test_a_terminal_gets_wrapped_sentences_under_their_section(marked_up):
    shown = on_a_terminal(*LEAD, marked_up, "-n", "2")
    assert "\x1b[1;36mFrost" in shown
    assert without_styles(shown) == [
        "Orchard news",
        "a: 2 of 2 sentences, 21 words, model lead",
        "",
        "Frost",
        "  • A late frost struck the valley orchard in the",
        "    second week of April.",
        r"  • Sale [red]now[/red] :sun: \x1b[2J at the 雨",
        "    stall.",
    ]


@posix_only
def test_an_ascii_terminal_gets_escapes_for_what_it_lacks(marked_up):
    last = without_styles(on_a_terminal(*LEAD, marked_up, "-n", "2", PYTHONIOENCODING="ascii"))[-2]
    assert last.startswith("  * Sale")
    assert last.endswith(r"\u96e8")


@posix_only
def test_evaluate_shows_its_progress_on_a_terminal(long_corpus):
    shown = on_a_terminal("evaluate", long_corpus, "--model", "lead", "--limit", "7", COLUMNS="100")
    assert re.search("Scoring.*7/7", shown)


def test_a_pipe_gets_utf_8_whatever_the_locale(marked_up):
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*NESTSUM, "outline", marked_up], capture_output=True, env=environment, check=True)
    assert "雨 stall".encode() in done.stdout


def test_a_reader_that_leaves_early_causes_no_message(long_corpus):
    with subprocess.Popen(
        [*NESTSUM, "outline", long_corpus], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@posix_only
def test_ctrl_c_exits_130_without_a_traceback(long_corpus):
    with subprocess.Popen(
        [*NESTSUM, "outline", long_corpus],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A background job's children would otherwise ignore the signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, err = process.communicate()
    assert (process.returncode, err.strip()) == (130, b"")


def test_piped_summarize_imports_nothing_that_it_does_not_need(tmp_path):
    path = write_lines(tmp_path / "orchard.txt", ORCHARD)
    command = [sys.executable, "-X", "importtime", "-m", "nestsum", *LEAD, path]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {
        "rich",
        "pydantic",
        "torch",
        "nestsum.evaluation",
        "trafilatura",
        "pypdfium2",
        "docx",
        "tokenizers",
    }
