"""One document's row."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec

from nestsum.document import Document
from nestsum.errors import OptionError
from nestsum.model.loading import Model
from nestsum.options import Options
from nestsum.render.escape import json_line
from nestsum.render.record import VERSION, Sentence, sentence_record
from nestsum.summarizer import summary_of
from nestsum.summary import ROLES, SummarySentence

STATED = ("id", "title", "authors", "year", "doi", "abstract")
NOTES = ("warnings", "error")

_MOST_ANSWERS = 2
# A cell is read as a fact, so a guess costs more there than in a prompt.
LEAST_RELEVANCE = 0.15
# A second sentence must be nearly as relevant as the first.
_RUNNER_UP_SHARE = 0.8


class Row(msgspec.Struct, kw_only=True):
    """A cell with no sentences is empty. An error's JSON, `render.record.Error`, is a row too."""

    version: int = VERSION
    id: str
    title: str = ""
    authors: list[str] = []
    year: int | None = None
    doi: str = ""
    abstract: list[list[str]] = []
    summary: list[Sentence] = []
    roles: dict[str, list[Sentence]] = {}
    answers: dict[str, list[Sentence]] = {}
    """By question, the best first."""
    warnings: list[str] = []
    error: str = ""

    @property
    def line(self) -> str:
        return json_line(msgspec.to_builtins(self))


def columns(questions: Sequence[str]) -> list[str]:
    return [*STATED, "summary", *ROLES, *questions, *NOTES]


def checked_questions(questions: Iterable[str]) -> tuple[str, ...]:
    """Each once. Its wording names its column."""
    distinct = tuple(dict.fromkeys(question.strip() for question in questions))
    for question in distinct:
        if not question:
            raise OptionError('a question is empty: give one such as "How many patients were enrolled?"')
        if question in columns(()):
            raise OptionError(f"the table already has a column {question}: word it as a question")
    return distinct


def row_of(document: Document, options: Options, model: Model, questions: Sequence[str] = ()) -> Row:
    """`options` shape the summary's cell. The others hold what is there to say, whatever the budget."""

    def cell(sentences: Iterable[SummarySentence]) -> list[Sentence]:
        return [sentence_record(one, hide_citations=options.hide_citations) for one in sentences]

    def ask(narrowed: Options) -> tuple[SummarySentence, ...]:
        # Only a question reaches a document that is all tables or fields.
        if not (document.sentences or narrowed.query):
            return ()
        return summary_of(document, replace(narrowed, selection=options.selection), model).sentences

    is_only_asked = questions and document.asides and not document.sentences
    summary = None if is_only_asked else summary_of(document, options, model)
    with_roles = ask(Options(role=ROLES))
    return Row(
        id=document.id,
        title=document.title,
        authors=list(document.authors),
        year=document.year,
        doi=document.doi,
        abstract=list(map(list, document.abstract)),
        summary=cell(summary.sentences if summary else ()),
        roles={role: cell(one for one in with_roles if one.role == role) for role in ROLES},
        answers={question: cell(_best(ask(Options(query=question)))) for question in questions},
        warnings=list((summary or document).warnings),
    )


def _best(answers: Iterable[SummarySentence]) -> list[SummarySentence]:
    likely = (one for one in answers if (one.relevance or 0) >= LEAST_RELEVANCE)
    ranked = sorted(likely, key=lambda sentence: sentence.rank)[:_MOST_ANSWERS]
    return [one for one in ranked if (one.relevance or 0) >= _RUNNER_UP_SHARE * (ranked[0].relevance or 0)]
