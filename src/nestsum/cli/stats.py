"""nestsum stats"""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from nestsum.cli import console, options
from nestsum.cli.inputs import read_inputs
from nestsum.cli.progress import tracked


def stats(
    corpora: Annotated[list[str], typer.Argument(metavar="CORPUS", help="One column for each.")],
    merge: Annotated[bool, typer.Option("--merge", help="Take all the files as one corpus.")] = False,
    limit: options.LimitOption = None,
    tokenizer: options.TokenizerOption = None,
    format: Annotated[
        options.TextOrJson, typer.Option("--format", help="json is one line a corpus.")
    ] = options.TextOrJson.TEXT,
) -> None:
    """Describe corpora: lengths, structure and novel n-grams."""
    from nestsum.evaluation.report import VERSION, rounded
    from nestsum.evaluation.stats import FIGURES, corpus_stats
    from nestsum.evaluation.tables import Table, format_table
    from nestsum.evaluation.token_counts import token_counter
    from nestsum.render.escape import json_line, printable

    count_tokens = token_counter(tokenizer)
    failures = console.Failures()
    names, columns = [], []
    for group in [corpora] if merge else [[name] for name in corpora]:
        with tracked(islice(read_inputs(group, failures), limit), "Reading", group, limit) as documents:
            figures = corpus_stats(documents, count_tokens=count_tokens)
        if not figures["documents"]:
            continue
        if format is options.TextOrJson.JSON:
            record = {"version": VERSION, "corpora": group, "tokenizer": tokenizer, **rounded(figures)}
            console.result(json_line(record))
        else:
            names.append(group[0] if len(group) == 1 else f"{len(group):,} files")
            columns.append(figures)

    if columns:
        short_names = [Path(name).name for name in names]
        header = ["", *map(printable, short_names if len(set(short_names)) == len(names) else names)]
        rows = [[label, *(_figure(column[key]) for column in columns)] for key, label in FIGURES.items()]
        tokens = f"those of {printable(tokenizer)}" if tokenizer else "words, without --tokenizer"
        console.result(format_table(Table("", header, rows, f"Decimals are means. Tokens are {tokens}.")))
    failures.exit_if_any()


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
