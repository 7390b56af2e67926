"""`nestsum mcp` as a process, with the SDK's own client."""

import os
import re
import sys

import pytest
from command_line import run
from pdf_builder import simple_pdf
from processes import Faults, has_ended, wait_until
from samples import ORCHARD, ORCHARD_SENTENCES

from nestsum.integrations.mcp.replies import LONGEST_REPLY

mcp = pytest.importorskip("mcp")

SECRET = "The gate code is pomegranate."
LINES = [f"Crate {number} held the usual load of fruit." for number in range(400)]
BOOK = "# Farm book\n\n" + "".join(
    f"## Year {year}\n\n"
    + "".join(f"### Month {month}\n\nPlot {year}.{month} was mown.\n\n" for month in range(12))
    for year in range(8)
)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (root := home / "root").mkdir()
    (root / "deep").mkdir()
    files = {
        "../secret.txt": SECRET,
        "../secret.tex": SECRET,
        ".env": SECRET,
        "book.md": BOOK,
        "crates.txt": " ".join(LINES),
        "shop.md": "## Terms\n\nOur office is in Leeds. The refund window is 30 days."
        "\n\n## Funding\n\nThis work was funded by Ames.",
        "empty.txt": "",
        "notes.rst": "Notes\n=====\n\nThe notes are inside.\n\n.. include:: ../secret.txt\n",
        "hang.txt": "HANG here.",
        "crash.txt": "CRASH now.",
        "deep/part.tex": "The part is inside.",
        "deep/main.tex": "\\documentclass{article}\\begin{document}\\input{part}\n\n"
        f"\\input{{../../secret}}\\input{{{home}/secret}}\\input{{link}}\\end{{document}}",
    }
    for name, text in files.items():
        (root / name).write_text(text)
    (root / "frost.pdf").write_bytes(simple_pdf("Frost", [("Results", [ORCHARD])]))
    for link, target in {
        "link.txt": "secret.txt",
        "deep/link.tex": "secret.tex",
        "up": ".",
        "loop": "root/loop",
    }.items():
        (root / link).symlink_to(home / target)
    (root / "alias.pdf").symlink_to(root / "frost.pdf")
    os.mkfifo(root / "pipe")
    return root


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    return Faults(tmp_path_factory.mktemp("faults"))


@pytest.fixture(scope="module")
def session(root, faults, tmp_path_factory):
    from anyio.from_thread import start_blocking_portal

    home = tmp_path_factory.mktemp("empty")
    server = mcp.StdioServerParameters(
        command=sys.executable,
        args=["-m", "nestsum", "mcp", "--root", str(root), "--timeout", "8"],
        env=faults.variables | {"HOME": str(home)},
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(mcp.Client(server)) as client:
        yield portal, client
    assert (faults.noted("sockets"), list(home.iterdir())) == ([], [])
    wait_until(lambda: all(map(has_ended, faults.readers_of(""))), 20)


@pytest.fixture
def call(session):
    portal, client = session

    def call(tool, path, fails=False, **arguments):
        result = portal.call(client.call_tool, tool, {"path": str(path), **arguments})
        (reply,) = result.content
        assert result.is_error == fails, reply.text
        assert len(reply.text) <= LONGEST_REPLY
        return reply.text

    return call


def test_the_tools_only_read(session):
    portal, client = session
    tools = portal.call(client.list_tools).tools
    assert {tool.name: tool.annotations.read_only_hint for tool in tools} == dict.fromkeys(
        ["outline", "summarize", "ask", "read"], True
    )


def test_a_long_outline_is_folded_and_opens_by_section(call):
    lines = call("outline", "book.md").splitlines()
    assert (len(lines), lines[2]) == (9, "[14] Year 1 (48 words, 12 subsections)")
    assert call("outline", "book.md", section=14).splitlines()[2] == "  [15] Month 0 (4 words)"
    assert call("read", "book.md", section="15") == "## Year 1 › Month 0\nPlot 1.0 was mown."
    assert "Plot 3." in call("summarize", "book.md", section="year 3", sentences=1)
    assert "8 sections match" in call("read", "book.md", section="Month 4", fails=True)


def test_a_file_is_read_once_until_it_changes(call, root, faults):
    assert (
        call("ask", "shop.md", question="How long is the refund window?")
        == "## Terms\nThe refund window is 30 days."
    )
    assert re.fullmatch("Warning: [^\n]*", call("ask", "shop.md", question="Which volcano erupted?"))
    assert "funded by Ames" in call("read", "shop.md", section="Funding")
    assert "funded by Ames" in call("ask", "shop.md", section="Funding", question="Who paid?")
    assert len(faults.readers_of("Terms")) == 1
    (root / "shop.md").write_text("The refund window is 14 days.")
    assert "14 days" in call("ask", "shop.md", question="How long is the refund window?")


def test_pages_are_given_and_can_be_read(call, root):
    assert (
        re.search(r"(?m)^(.*) \[.*p. 1]$", call("summarize", root / "frost.pdf", sentences=1))[1]
        in ORCHARD_SENTENCES
    )
    assert call("read", "alias.pdf", pages=1).endswith(f"## Results\n[p. 1]\n{ORCHARD}")
    assert "from 1 to 1" in call("read", "frost.pdf", pages="2-3", fails=True)
    assert "no pages" in call("read", "book.md", pages="1", fails=True)


def test_a_long_reply_comes_in_parts_that_lose_nothing(call):
    parts, offset = [], 0
    while offset is not None:
        text, _, note = call("read", "crates.txt", offset=offset).partition("\n[")
        parts.append(text)
        offset = int(re.search(r"offset=(\d+)", note)[1]) if note else None
    assert (len(parts), "".join(parts)) == (3, " ".join(LINES))


def test_nothing_outside_the_root_is_read_or_listed(call, root):
    outside = [
        "../secret.txt",
        root.parent / "secret.txt",
        "link.txt",
        "up/secret.txt",
        "up",
        "..",
        "../gone",
    ]
    for path in [*outside, ".env", "loop", "pipe", "a\0b", "x" * 4000]:
        assert re.search("no such file under the root|xxx", call("outline", path, fails=True))
    assert not {"link.txt", "up/", ".env", "pipe"} & set(call("outline", ".").split())
    assert call("outline", "deep").split() == ["deep/main.tex", "deep/part.tex"]
    assert "pomegranate" not in call("read", "notes.rst")
    text = call("read", "deep/main.tex")
    assert ("The part is inside." in text, "pomegranate" in text) == (True, False)


@pytest.mark.parametrize(
    ("path", "cause"), [("empty.txt", "is empty"), ("crash.txt", "crashed"), ("hang.txt", "not done in 8 s")]
)
def test_a_bad_file_is_a_tool_error_and_the_server_goes_on(call, path, cause):
    assert cause in call("summarize", path, fails=True)
    assert "Results" in call("outline", "frost.pdf")


def test_a_root_that_is_no_folder_is_a_wrong_call(tmp_path):
    assert run("mcp", "--root", tmp_path / "gone").code == 2
