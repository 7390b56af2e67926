"""nestsum outline"""

import shutil
import sys
from collections.abc import Callable
from typing import Any

import click

from nestsum.cli import console
from nestsum.cli.inputs import read_inputs, with_given_tree
from nestsum.cli.options import discourse_option, flag, format_option, inputs_argument
from nestsum.document import Document
from nestsum.errors import OptionError


@click.command()
@inputs_argument
@format_option("json", help="json is one corpus record a line.")
@flag("include_matter")
@flag("encoding")
@click.option("--omitted", is_flag=True, help="List what was left out, and why. json adds it to each record.")
@click.option("--trees", is_flag=True, help="Show the discourse tree. json adds each sentence's syntax tree.")
@discourse_option
def outline(
    inputs: list[str],
    format: str,
    include_matter: bool,
    encoding: str | None,
    omitted: bool,
    trees: bool,
    discourse: str | None,
) -> None:
    """Show what was read: sections, paragraphs and sentences."""
    if discourse and not trees:
        raise OptionError("--discourse gives the tree that --trees shows: add --trees")
    if omitted and trees and format == "text":
        raise OptionError("--omitted and --trees are two views: give one of them, or add --format json")

    from nestsum.render.escape import json_line
    from nestsum.render.outline import document_record, format_omitted, format_outline, omitted_record

    as_record, as_text = _with_trees() if trees else (document_record, format_outline)
    failures = console.Failures()
    # What was left out matters most when nothing was kept.
    read = read_inputs(
        inputs, failures, include_matter=include_matter, encoding=encoding, allow_empty=omitted and not trees
    )
    documents = with_given_tree(read, discourse)
    for position, document in enumerate(documents):
        for warning in document.warnings:
            console.warn(warning, document.id)
        if format == "json":
            console.result(json_line(as_record(document) | (omitted_record(document) if omitted else {})))
        else:
            console.result(("\n" if position else "") + (format_omitted if omitted else as_text)(document))
    failures.exit_if_any()


def _with_trees() -> tuple[Callable[[Document], dict[str, Any]], Callable[[Document], str]]:
    from nestsum.parsing.nested import Parsers
    from nestsum.render.outline import document_record
    from nestsum.render.trees import format_discourse, trees_record

    parsers = Parsers()
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None

    def as_record(document: Document) -> dict[str, Any]:
        syntax = parsers.syntax(document)
        return document_record(document) | trees_record(document, parsers.discourse(document), syntax)

    def as_text(document: Document) -> str:
        return format_discourse(document, parsers.discourse(document).heads, width=width)

    return as_record, as_text
