"""What is sent to a worker process, and what comes back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from nestsum.document import Document
from nestsum.errors import InputError
from nestsum.model.folder import find_folder, read_manifest, shipped_names
from nestsum.options import Options
from nestsum.render import format_summary
from nestsum.render.record import error_line
from nestsum.summary import Summary

if TYPE_CHECKING:
    from nestsum.model.loading import Model


@dataclass(frozen=True)
class ModelChoice:
    """A model that every worker can find, whatever its working folder."""

    location: str
    fingerprint: str

    @classmethod
    def find(cls, model: str) -> "ModelChoice":
        """Checks that the model is there. It is loaded for that only if it has a re-ranker."""
        if model == "lead":
            return cls(model, model)
        if "+" in model and not Path(model).is_dir():
            return cls._loaded(model)
        folder = find_folder(model)
        location = model if model in shipped_names() else str(folder.resolve())
        manifest = read_manifest(folder)
        return cls._loaded(location) if manifest.config.reranker else cls(location, manifest.fingerprint)

    @classmethod
    def _loaded(cls, location: str) -> "ModelChoice":
        from nestsum.model.loading import load_model

        return cls(location, load_model(location, threads=1).fingerprint)

    @property
    def is_shipped(self) -> bool:
        return self.location in shipped_names()

    @property
    def name(self) -> str:
        return Path(self.location).name


@dataclass(frozen=True)
class File:
    """`name` is the path as given. With `data`, the worker needs no access to the file."""

    name: str
    data: bytes | None = None

    @property
    def may_include(self) -> bool:
        """Whether other files may be part of the document."""
        return self.name.lower().endswith((".tex", ".ltx"))

    def read(self, options: Options) -> Document:
        from nestsum.reading import read, read_bytes

        if self.data is None:
            return read(self.name, **options.reading)
        return read_bytes(self.data, name=self.name, **options.reading)


@dataclass(frozen=True)
class SharedFile(File):
    """A file that includes others: read where it lies, if the worker sees the sender's `working_folder`."""

    working_folder: str = ""

    def read(self, options: Options) -> Document:
        from contextlib import chdir

        if not (Path(self.working_folder).is_dir() and Path(self.working_folder, self.name).is_file()):
            return super().read(options)
        with chdir(self.working_folder):
            return File(self.name).read(options)


@dataclass(frozen=True)
class Text:
    name: str
    text: str

    def read(self, options: Options) -> Document:
        from nestsum.reading import read_text

        return read_text(self.text, id=self.name, include_matter=options.include_matter)


@dataclass(frozen=True)
class Record:
    path: str
    number: int
    line: bytes

    @property
    def name(self) -> str:
        """The id that its summary would have."""
        from nestsum.reading.records import parse_record

        try:
            record = parse_record(self.line)
        except InputError:
            record = {}
        id = record.get("id", record.get("article_id"))
        own = " ".join(str(id).split()) if isinstance(id, str | int | float) else ""
        return own or f"{self.path}:{self.number}"

    def read(self, options: Options) -> Document:
        from nestsum.reading.corpus import document_from_line

        return document_from_line(self.line, self.path, self.number)


Source = File | Text | Record

Product = Callable[["Task", "Model"], str | bytes]
"""What a worker makes of a task. It is pickled: a module's function, or an instance of a module's class."""


def formatted_summary(task: "Task", model: "Model") -> str:
    options = task.options
    return format_summary(
        task.summary(model), options.format, all_sentences=options.all, hide_citations=options.hide_citations
    )


@dataclass(frozen=True)
class TableRow:
    """The product that is a table's row, as a line of JSON."""

    questions: tuple[str, ...]

    def __call__(self, task: "Task", model: "Model") -> str:
        from nestsum.table.rows import row_of

        # Read as for a query, so that a file with no prose is still asked.
        document = task.sources[0].read(replace(task.options, query=" ".join(self.questions)))
        return row_of(document, task.options, model, self.questions).line


@dataclass(frozen=True)
class Task:
    """One thing to make, within `timeout` seconds. It has several sources only if they are merged."""

    sources: tuple[Source, ...]
    model: ModelChoice
    options: Options
    timeout: float
    product: Product = formatted_summary

    def documents(self) -> list[Document]:
        return [source.read(self.options) for source in self.sources]

    def summary(self, model: "Model") -> Summary:
        from nestsum.summarizer import merged_summary_of, summary_of

        if self.options.merge:
            return merged_summary_of(self.documents(), self.options, model)
        return summary_of(self.documents()[0], self.options, model)

    @property
    def name(self) -> str:
        return ", ".join(source.name for source in self.sources)

    def failure(self, fault: "Fault", cause: str) -> "Failure":
        name = self.name
        return Failure(fault, name, f"{name}: {cause}" if name else cause)


class Fault(Enum):
    INPUT = auto()
    """The document, or an option, was refused."""
    ACCIDENT = auto()
    """The document crashed or hung its worker, or met a bug."""
    MODEL = auto()
    """No document can be summarized with this model."""
    CANCELLED = auto()


@dataclass(frozen=True)
class Failure:
    fault: Fault
    id: str
    message: str

    @property
    def row(self) -> str:
        return error_line(self.message, self.id)


Outcome = str | bytes | Failure
"""A task's product, or why there is none."""
