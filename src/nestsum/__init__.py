"""An extractive summarizer that understands how a document is built.

The names in `__all__` are the public interface. Submodules are internal, and may change.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from nestsum.document import Document, Section, Sentence
from nestsum.errors import BudgetError, InputError, MissingExtraError, ModelError, NestsumError, OptionError
from nestsum.summary import Summary, SummarySentence

if TYPE_CHECKING:
    from nestsum.parsing.discourse.supplied import with_discourse
    from nestsum.reading import read, read_bytes, read_corpus, read_text
    from nestsum.render import format_summary
    from nestsum.summarizer import Summarizer, summarize

__all__ = [
    "BudgetError",
    "Document",
    "InputError",
    "MissingExtraError",
    "ModelError",
    "NestsumError",
    "OptionError",
    "Section",
    "Sentence",
    "Summarizer",
    "Summary",
    "SummarySentence",
    "format_summary",
    "read",
    "read_bytes",
    "read_corpus",
    "read_text",
    "summarize",
    "with_discourse",
]

# ONNX Runtime and the hub's clients report to their makers unless these are set when they are imported.
# Every worker imports this package too, on whatever machine it runs.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

# Imported on first use, so that a command starts without the libraries that it does not need.
_LAZY = {
    "Summarizer": "summarizer",
    "format_summary": "render",
    "read": "reading",
    "read_bytes": "reading",
    "read_corpus": "reading",
    "read_text": "reading",
    "summarize": "summarizer",
    "with_discourse": "parsing.discourse.supplied",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'nestsum' has no attribute {name!r}")
        return getattr(import_module(f"nestsum.{_LAZY[name]}"), name)
