"""For LangChain: a compressor of retrieved documents, and a loader of files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from nestsum.support.extras import require_extra

require_extra("langchain", "nestsum.integrations.langchain")

from langchain_core.callbacks import Callbacks
from langchain_core.document_loaders import BaseLoader
from langchain_core.documents import BaseDocumentCompressor, Document

from nestsum.integrations.compression import Compression
from nestsum.integrations.excerpts import load
from nestsum.reading.paths import StrPath

__all__ = ["NestsumCompressor", "NestsumLoader"]


class NestsumCompressor(Compression, BaseDocumentCompressor):
    """Keeps the sentences that answer the query, as in `NestsumCompressor(words=200)`.

    The budget is for all the documents together. `acompress_documents` runs in a thread.
    """

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> Sequence[Document]:
        documents = list(documents)
        return [
            documents[one.position].model_copy(update={"page_content": one.text, "metadata": one.metadata})
            for one in self.excerpts([(one.page_content, one.metadata) for one in documents], query)
        ]


class NestsumLoader(BaseLoader):
    """A document for each section on each page of some files. `metadata` is added to each, and wins."""

    def __init__(
        self,
        file_path: StrPath | Iterable[StrPath],
        *,
        metadata: Mapping[str, Any] | None = None,
        include_matter: bool = False,
        encoding: str | None = None,
    ) -> None:
        self._paths = list(file_path) if isinstance(file_path, Iterator) else file_path
        self._metadata = dict(metadata or {})
        self._reading = {"include_matter": include_matter, "encoding": encoding}

    def lazy_load(self) -> Iterator[Document]:
        for text, metadata in load(self._paths, **self._reading):
            yield Document(page_content=text, metadata=metadata | self._metadata)
