"""For LlamaIndex: a postprocessor of retrieved nodes, and a reader of files."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nestsum.support.extras import require_extra

require_extra("llama-index", "nestsum.integrations.llama_index")

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.readers.base import BaseReader
from llama_index.core.schema import Document, MetadataMode, NodeWithScore, QueryBundle

from nestsum.integrations.compression import ADDED_KEYS, Compression
from nestsum.integrations.excerpts import load
from nestsum.reading.paths import StrPath

__all__ = ["NestsumPostprocessor", "NestsumReader"]

# LlamaIndex puts metadata into prompts and embeddings, unless told otherwise.
_NOT_FOR_MODELS = ("start", "end", "warnings")


class NestsumPostprocessor(Compression, BaseNodePostprocessor):
    """Keeps the sentences that answer the query, as in `NestsumPostprocessor(words=200)`.

    The budget is for the text of all the nodes together. `apostprocess_nodes` runs in a thread.
    """

    @classmethod
    def class_name(cls) -> str:
        return "NestsumPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        chunks = [(one.node.get_content(MetadataMode.NONE), one.node.metadata) for one in nodes]
        kept = []
        for excerpt in self.excerpts(chunks, query_bundle.query_str if query_bundle else None):
            given = nodes[excerpt.position]
            # The caller's node may be the one in its index.
            hidden = {
                name: list(dict.fromkeys([*getattr(given.node, name), *ADDED_KEYS]))
                for name in ("excluded_llm_metadata_keys", "excluded_embed_metadata_keys")
            }
            node = given.node.model_copy(update={"metadata": excerpt.metadata, **hidden})
            node.set_content(excerpt.text)
            kept.append(NodeWithScore(node=node, score=given.score))
        return kept


class NestsumReader(BaseReader):
    """A document for each section on each page of some files. It also serves `SimpleDirectoryReader`."""

    def __init__(self, *, include_matter: bool = False, encoding: str | None = None) -> None:
        self._reading = {"include_matter": include_matter, "encoding": encoding}

    def lazy_load_data(
        self, file: StrPath | Iterable[StrPath], extra_info: Mapping[str, Any] | None = None
    ) -> Iterator[Document]:
        """`extra_info` is added to each document's metadata, and wins."""
        for text, metadata in load(file, **self._reading):
            yield Document(
                text=text,
                metadata=metadata | dict(extra_info or {}),
                excluded_llm_metadata_keys=list(_NOT_FOR_MODELS),
                excluded_embed_metadata_keys=list(_NOT_FOR_MODELS),
            )

    async def alazy_load_data(self, *args: Any, **load_kwargs: Any) -> Iterable[Document]:
        """The inherited one would return a generator, and leave the reading to the event loop."""
        return await self.aload_data(*args, **load_kwargs)
