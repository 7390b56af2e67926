"""nestsum highlight"""

from pathlib import Path

import click

from nestsum.cli import console
from nestsum.cli.options import PATH, model_option, with_options
from nestsum.errors import OptionError
from nestsum.options import Options
from nestsum.render.escape import printable
from nestsum.render.phrasing import counted

_OUT = "The marked copy, which must not exist. Default: NAME-highlighted.pdf beside the PDF."


@click.command()
@click.argument("pdf", type=PATH, help="The file to copy. It is not changed.")
@with_options(without=("merge", "encoding", "format", "all", "hide_citations"))
@click.option("--out", type=PATH, metavar="FILE", help=_OUT)
@model_option
def highlight(pdf: Path, options: Options, out: Path | None, model: str) -> None:
    """Write a copy of a PDF with its summary highlighted, in a colour for each role."""
    from nestsum.model.loading import load_model
    from nestsum.reading import read_bytes
    from nestsum.reading.paths import file_bytes, naming
    from nestsum.render import highlight as marking
    from nestsum.summarizer import summary_of

    with naming(str(pdf)):
        data = file_bytes(pdf)
    out = out or pdf.with_name(f"{pdf.stem}-highlighted.pdf")
    summary = summary_of(read_bytes(data, name=str(pdf), **options.reading), options, load_model(model))
    with naming(str(pdf)):
        marked = marking.highlight(data, summary)
    _write_new(out, marked)
    for warning in summary.warnings:
        console.warn(warning, summary.id)
    console.result(f"Highlighted {counted(len(summary.sentences), 'sentence')} in {printable(str(out))}")


def _write_new(path: Path, data: bytes) -> None:
    created = False
    try:
        with path.open("xb") as file:
            created = True
            file.write(data)
    except FileExistsError:
        raise OptionError(f"{path} exists, and is never overwritten: give another --out") from None
    except OSError as error:
        if created:
            path.unlink()
        raise OptionError(f"{path} cannot be written ({error.strerror}): give another --out") from None
