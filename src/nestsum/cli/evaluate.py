"""nestsum evaluate"""

import sys
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import click

from nestsum.cli import console
from nestsum.cli.inputs import read_inputs
from nestsum.cli.options import (
    COUNT,
    files_argument,
    format_option,
    limit_option,
    tokenizer_option,
    with_options,
)
from nestsum.cli.progress import tracked
from nestsum.document import Document, reference_of
from nestsum.errors import BudgetError, InputError, OptionError
from nestsum.options import Options

if TYPE_CHECKING:
    from nestsum.evaluation.compare import Evaluation
    from nestsum.evaluation.outputs import OutputsSystem
    from nestsum.evaluation.report import Report

_NAMED_FAILURES = 5


@click.command()
@files_argument("corpora", "CORPUS", "Documents with their summaries, taken as one corpus.")
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="NAME_OR_DIR",
    help="A model to score. Repeatable. Default: fast, or none with --outputs.",
)
@click.option("--outputs", multiple=True, metavar="FILE", help="Another system's summaries. Repeatable.")
@with_options("sentences", "words", "selection")
@click.option(
    "--lead", type=COUNT, metavar="N", help="Lead's sentences. Default: the budget, or the authors' mean."
)
@click.option("--no-oracle", is_flag=True, help="Leave out the oracle, for speed.")
@click.option(
    "--oracle-sentences", type=COUNT, metavar="N", help="Let the oracle choose at most N sentences."
)
@click.option("--oracle-tokens", type=COUNT, metavar="N", help="Let the oracle see only the first N tokens.")
@tokenizer_option
@limit_option
@format_option("json", "html", help="html adds where each system picks.")
def evaluate(
    corpora: list[str],
    models: tuple[str, ...],
    outputs: tuple[str, ...],
    options: Options,
    lead: int | None,
    no_oracle: bool,
    oracle_sentences: int | None,
    oracle_tokens: int | None,
    tokenizer: str | None,
    limit: int | None,
    format: str,
) -> None:
    """Score models with ROUGE and by what people marked, beside Lead and the oracle."""
    sentences, words = options.sentences, options.words
    if no_oracle and (oracle_sentences or oracle_tokens):
        raise OptionError("--no-oracle leaves no oracle to limit: leave out either it or the limit")
    if tokenizer and not oracle_tokens:
        raise OptionError("--tokenizer counts the tokens of --oracle-tokens: give that too")
    if "-" in corpora:
        raise OptionError("evaluate may read a corpus twice, so not from standard input: give a file")

    from nestsum.evaluation.compare import Evaluation
    from nestsum.evaluation.outputs import OutputsSystem
    from nestsum.evaluation.systems import LEAD, ORACLE, ModelSystem, OracleSystem, System, is_scored_by_rouge
    from nestsum.summarizer import Summarizer

    model_names = [name for name in dict.fromkeys(models or ([] if outputs else ["fast"])) if name != LEAD]
    if clashes := {LEAD, ORACLE, *model_names} & set(outputs) | {ORACLE} & set(model_names):
        raise OptionError(f"two rows would be named {min(clashes)}: give the path as ./{min(clashes)}")
    systems: list[System] = [
        ModelSystem(
            Summarizer(name), name=name, sentences=sentences, words=words, selection=options.selection
        )
        for name in model_names
    ]
    files = [OutputsSystem(path) for path in dict.fromkeys(outputs)]
    systems += files
    by_rouge = all(map(is_scored_by_rouge, islice(read_inputs(corpora, console.Failures(quiet=True)), 1)))
    if by_rouge and not no_oracle:
        systems.append(
            OracleSystem(max_sentences=oracle_sentences, max_tokens=oracle_tokens, tokenizer=tokenizer)
        )
    lead = lead or sentences or (None if words else _mean_reference_of(corpora, limit))
    systems.insert(0, ModelSystem(Summarizer(LEAD), sentences=lead, words=None if lead else words))

    evaluation = Evaluation(systems, by_rouge=by_rouge)
    unreadable = console.Failures()
    with tracked(islice(read_inputs(corpora, unreadable), limit), "Scoring", corpora, limit) as documents:
        unscored = _score(evaluation, documents, files, unreadable)
    if evaluation.documents:
        cut_short = evaluation.documents + unscored == limit
        for file in files:
            for warning in file.finish(whole_corpus=not cut_short):
                console.warn(warning, file.name)
        report = evaluation.report(left_out=unscored + unreadable.left_out, lead_sentences=lead)
        console.result(_formatted(report, corpora, format))
    if unscored or unreadable.count or not evaluation.documents:
        sys.exit(1)


def _mean_reference_of(corpora: list[str], limit: int | None) -> int:
    # The scoring pass reports what cannot be read.
    readable = islice(read_inputs(corpora, console.Failures(quiet=True)), limit)
    with tracked(readable, "Measuring the summaries", corpora, limit) as documents:
        lengths = [length for document in documents if (length := len(reference_of(document)))]
    return int(sum(lengths) / len(lengths) + 0.5) if lengths else 1


def _score(
    evaluation: "Evaluation",
    documents: Iterable[Document],
    files: Sequence["OutputsSystem"],
    unreadable: console.Failures,
) -> int:
    """Returns how many documents were read but could not be scored."""
    unscored = 0
    for document in documents:
        for file in files:
            if unreadable.left_out and not file.by_id:
                raise InputError(
                    f"{file.name}: without ids, its summaries cannot be matched past what could not be read: "
                    "correct the corpus, or give each summary its document's id"
                )
            file.advance(document)
        try:
            evaluation.add(document)
        except (BudgetError, InputError) as error:
            unscored += 1
            if unscored <= _NAMED_FAILURES:
                console.error(str(error), document.id)
    if unscored > _NAMED_FAILURES:
        console.error(f"{unscored - _NAMED_FAILURES:,} more could not be scored")
    return unscored


def _formatted(report: "Report", corpora: list[str], format: str) -> str:
    from nestsum.evaluation.report import report_record
    from nestsum.evaluation.report_page import report_page
    from nestsum.evaluation.tables import format_report
    from nestsum.render.escape import json_line

    if format == "json":
        return json_line(report_record(report, corpora))
    return report_page(report, corpora) if format == "html" else format_report(report, corpora)
