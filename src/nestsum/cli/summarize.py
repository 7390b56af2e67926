"""nestsum summarize"""

import sys
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any

import typer

from nestsum.cli import console, options
from nestsum.cli.inputs import read_inputs, with_given_tree
from nestsum.errors import BudgetError, InputError, OptionError
from nestsum.render import format_summary
from nestsum.render.escape import printable
from nestsum.summary import Summary


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    JSON = "json"
    HTML = "html"


def summarize(
    inputs: options.InputsArgument,
    sentences: options.SentencesOption = None,
    words: options.WordsOption = None,
    ratio: options.RatioOption = None,
    model: options.ModelOption = "fast",
    query: options.QueryOption = None,
    keep: Annotated[
        list[int] | None,
        typer.Option(metavar="INDEX", min=0, help="Always choose this sentence of the outline. Repeatable."),
    ] = None,
    per_section: options.PerSectionOption = False,
    merge: Annotated[bool, typer.Option("--merge", help="Make one summary of all the inputs.")] = False,
    selection: options.SelectionOption = None,
    include_matter: options.IncludeMatterOption = False,
    discourse: options.DiscourseOption = None,
    format: Annotated[
        Format, typer.Option("--format", help="json is one line a document; html is one page.")
    ] = Format.TEXT,
    all_sentences: options.AllOption = False,
    hide_citations: options.HideCitationsOption = False,
) -> None:
    """Choose the sentences that best sum up each document.

    With none of -n, --words and --ratio, the model chooses the length.
    """
    options.check_budget(sentences, words, ratio)
    if merge and (keep or per_section):
        flag = "--keep" if keep else "--per-section"
        raise OptionError(f"{flag} applies to one document at a time: leave out either it or --merge")

    from nestsum.model.loading import load_model
    from nestsum.summarizer import summarizer_of

    loaded = load_model(model)
    if discourse and not loaded.reads_discourse:
        raise OptionError(f"{loaded.name} reads no discourse tree: with --discourse, give --model neroberta")
    summarizer = summarizer_of(loaded)
    wishes: dict[str, Any] = {
        "sentences": sentences,
        "words": words,
        "ratio": ratio,
        "query": query,
        "selection": selection and selection.value,
    }
    printer = _Printer(format, all_sentences, hide_citations)
    failures = console.Failures()
    documents = with_given_tree(read_inputs(inputs, failures, include_matter=include_matter), discourse)
    if merge:
        if readable := list(documents):
            printer.show(summarizer.merge(readable, **wishes))
    else:
        for document in documents:
            # A record of a corpus has an id other than its input's name.
            several = inputs != [document.id]
            try:
                if keep and several and max(keep) >= len(document.sentences):
                    raise InputError(f"it has no sentence {max(keep)} to keep: summarize it without --keep")
                summary = summarizer.summarize(document, keep=keep or (), per_section=per_section, **wishes)
            except (BudgetError, InputError) as error:
                failures.report(error, document.id)
            else:
                printer.show(summary, with_id=several)
    printer.finish()
    failures.exit_if_any()


@dataclass
class _Printer:
    format: Format
    all_sentences: bool
    hide_citations: bool
    started: bool = False
    for_page: list[Summary] = field(default_factory=list)

    def show(self, summary: Summary, *, with_id: bool = False) -> None:
        if self.started and self.format in (Format.TEXT, Format.MARKDOWN):
            console.result("")
        self.started = True
        for warning in summary.warnings:
            console.warn(warning, summary.id)

        if self.format is Format.HTML:
            self.for_page.append(summary)
            return
        view = {"all_sentences": self.all_sentences, "hide_citations": self.hide_citations}
        if self.format is Format.TEXT and sys.stdout.isatty():
            from nestsum.cli.terminal import show_summary

            show_summary(summary, **view)
            return
        if self.format is Format.TEXT and with_id:
            console.result(f"==> {printable(summary.id)} <==")
        console.result(format_summary(summary, self.format.value, **view))

    def finish(self) -> None:
        if self.for_page:
            from nestsum.render.page import summary_page

            console.result(summary_page(self.for_page, hide_citations=self.hide_citations))
