"""nestsum stats"""

from itertools import islice
from pathlib import Path

import click

from nestsum.cli import console
from nestsum.cli.inputs import read_inputs
from nestsum.cli.options import files_argument, format_option, limit_option, tokenizer_option
from nestsum.cli.progress import tracked


@click.command()
@files_argument("corpora", "CORPUS", "One column for each.")
@click.option("--merge", is_flag=True, help="Take all the files as one corpus.")
@limit_option
@tokenizer_option
@format_option("json", help="json is one line a corpus.")
def stats(corpora: list[str], merge: bool, limit: int | None, tokenizer: str | None, format: str) -> None:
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
        if format == "json":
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
