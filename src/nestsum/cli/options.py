"""The arguments and options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer

from nestsum.errors import OptionError

_LONGEST_TIMEOUT = 86_400


class Selection(StrEnum):
    COVERAGE = "coverage"
    TOP = "top"
    TRIGRAM = "trigram"


class TextOrJson(StrEnum):
    TEXT = "text"
    JSON = "json"


_INPUTS = "Documents, corpora (.jsonl, also .gz or .xz), or - for standard input."
InputsArgument = Annotated[list[str], typer.Argument(metavar="INPUT", help=_INPUTS, show_default=False)]

SentencesOption = Annotated[
    int | None, typer.Option("--sentences", "-n", metavar="N", help="Choose exactly N sentences.")
]
WordsOption = Annotated[int | None, typer.Option("--words", metavar="N", help="Use at most N words.")]
RatioOption = Annotated[
    float | None, typer.Option("--ratio", metavar="R", help="Keep this share of the document, up to 1.")
]
ModelOption = Annotated[
    str, typer.Option("--model", metavar="NAME_OR_DIR", help="A shipped model's name, or a model folder.")
]
QueryOption = Annotated[
    str | None, typer.Option("--query", metavar="TEXT", help="Steer the summary toward a question or words.")
]
SelectionOption = Annotated[
    Selection | None,
    typer.Option("--selection", help="How to choose from the scored sentences. Default: the model's own."),
]
IncludeMatterOption = Annotated[
    bool,
    typer.Option("--include-matter", help="Take in front and back matter, such as funding and references."),
]
DiscourseOption = Annotated[
    str | None,
    typer.Option("--discourse", metavar="FILE", help="The input's own discourse tree, as .dis or .rsd."),
]
PerSectionOption = Annotated[bool, typer.Option("--per-section", help="Summarize each top-level section.")]
AllOption = Annotated[bool, typer.Option("--all", help="List every sentence, and mark the chosen ones.")]
HideCitationsOption = Annotated[
    bool, typer.Option("--hide-citations", help="Hide markers such as [3] and (Ames, 2019).")
]
TimeoutOption = Annotated[
    float, typer.Option("--timeout", metavar="SECONDS", help="Give up on a document after this long.")
]
TokenizerOption = Annotated[
    str | None,
    typer.Option("--tokenizer", metavar="NAME_OR_FILE", help="Count tokens with this. Default: count words."),
]
LimitOption = Annotated[
    int | None, typer.Option("--limit", metavar="N", min=1, help="Use only the first N documents.")
]


def check_budget(sentences: int | None = None, words: int | None = None, ratio: float | None = None) -> None:
    """Refuse a wrong budget in the flags' own names, before anything is loaded or read."""
    budgets = {"-n": sentences, "--words": words, "--ratio": ratio}
    given = [flag for flag, value in budgets.items() if value is not None]
    if len(given) > 1:
        raise OptionError(f"{' and '.join(given)} each set the length: give only one")
    for flag, count in (("-n", sentences), ("--words", words)):
        if count is not None and count < 1:
            raise OptionError(f"{flag} is {count}: give 1 or more")
    if ratio is not None and not 0 < ratio <= 1:
        raise OptionError(f"--ratio is {ratio:g}: give a share above 0 and at most 1, such as 0.2")


def check_timeout(seconds: float) -> None:
    if not 0 < seconds <= _LONGEST_TIMEOUT:
        raise OptionError(f"--timeout is {seconds:g}: give seconds above 0, and at most {_LONGEST_TIMEOUT}")
