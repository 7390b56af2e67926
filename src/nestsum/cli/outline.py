"""nestsum outline"""

from typing import Annotated

import typer

from nestsum.cli import console
from nestsum.cli.inputs import read_inputs
from nestsum.cli.options import IncludeMatterOption, InputsArgument, TextOrJson


def outline(
    inputs: InputsArgument,
    format: Annotated[
        TextOrJson, typer.Option("--format", help="json is one corpus record a line.")
    ] = TextOrJson.TEXT,
    include_matter: IncludeMatterOption = False,
) -> None:
    """Show what was read: sections, paragraphs and sentences."""
    from nestsum.render.escape import json_line
    from nestsum.render.outline import document_record, format_outline

    failures = console.Failures()
    for position, document in enumerate(read_inputs(inputs, failures, include_matter=include_matter)):
        for warning in document.warnings:
            console.warn(warning, document.id)
        if format is TextOrJson.JSON:
            console.result(json_line(document_record(document)))
        else:
            console.result(("\n" if position else "") + format_outline(document))
    failures.exit_if_any()
