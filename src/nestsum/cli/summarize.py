"""nestsum summarize"""

import sys
from dataclasses import dataclass, field

import click

from nestsum.cli import console
from nestsum.cli.inputs import read_inputs, with_given_tree
from nestsum.cli.options import discourse_option, inputs_argument, model_option, with_options
from nestsum.document import Document
from nestsum.errors import BudgetError, InputError, OptionError
from nestsum.options import Options
from nestsum.render import format_summary
from nestsum.render.escape import printable
from nestsum.summary import Summary


@click.command()
@inputs_argument
@with_options()
@model_option
@discourse_option
def summarize(inputs: list[str], options: Options, model: str, discourse: str | None) -> None:
    """Choose the sentences that best sum up each document.

    With none of -n, --words and --ratio, the model chooses the length.
    """
    from nestsum.model.loading import load_model
    from nestsum.summarizer import merged_summary_of, summary_of

    loaded = load_model(model)
    if discourse and not loaded.reads_discourse:
        raise OptionError(f"{loaded.name} reads no discourse tree: with --discourse, give --model neroberta")
    printer = _Printer(options)
    failures = console.Failures()
    documents = with_given_tree(read_inputs(inputs, failures, **options.reading), discourse)
    if options.merge:
        if readable := list(documents):
            printer.show(merged_summary_of(readable, options, loaded))
    else:
        for document in documents:
            # A record of a corpus has an id other than its input's name.
            several = inputs != [document.id]
            try:
                _check_keep(options, document, several=several)
                summary = summary_of(document, options, loaded)
            except (BudgetError, InputError) as error:
                failures.report(error, document.id)
            else:
                printer.show(summary, with_id=several)
    printer.finish()
    failures.exit_if_any()


def _check_keep(options: Options, document: Document, *, several: bool) -> None:
    """Among several documents, one that is too short is at fault, and not the call."""
    from nestsum.summarizer import checked_keep

    try:
        checked_keep(document, options, "--keep")
    except OptionError:
        if not several:
            raise
        last = max(options.keep)
        raise InputError(f"it has no sentence {last} to keep: summarize it without --keep") from None


@dataclass
class _Printer:
    options: Options
    started: bool = False
    for_page: list[Summary] = field(default_factory=list)

    def show(self, summary: Summary, *, with_id: bool = False) -> None:
        format = self.options.format
        if self.started and format in ("text", "markdown"):
            console.result("")
        self.started = True
        for warning in summary.warnings:
            console.warn(warning, summary.id)

        if format == "html":
            self.for_page.append(summary)
            return
        view = {"all_sentences": self.options.all, "hide_citations": self.options.hide_citations}
        if format == "text" and sys.stdout.isatty() and not summary.cite:
            from nestsum.cli.terminal import show_summary

            show_summary(summary, **view)
            return
        if format == "text" and with_id:
            console.result(f"==> {printable(summary.id)} <==")
        if text := format_summary(summary, format, **view):
            console.result(text)

    def finish(self) -> None:
        if self.for_page:
            from nestsum.render.page import summary_page

            console.result(summary_page(self.for_page, hide_citations=self.options.hide_citations))
