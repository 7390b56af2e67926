"""The compressors and loaders, with the real libraries."""

import asyncio
import copy
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pdf_builder import simple_pdf
from samples import ORCHARD

import nestsum
from nestsum.integrations.compression import Compression

ROOT = Path(__file__).parents[2]
QUESTION = "How long is the refund window?"
SHOP = "Our office is in Leeds. The refund window is 30 days. Staff wear green."
OUTLET = "Parking is free. The refund window is 14 days."
CODE = "```\nshop.connect(port=8080)\n```"
CHUNKS = [ORCHARD, SHOP, "", OUTLET, CODE]
MANUAL = """# Pump

## Prices

Both models ship with a hose.

| Model | Price |
| --- | --- |
| Mini | 40 euros |

## Setup

Run this first:

```
pump --prime
```

Then open the valve.
"""


class LangChain:
    def __init__(self):
        from nestsum.integrations import langchain

        self.module, self.compressor = langchain, langchain.NestsumCompressor

    def compress(self, texts, query, **budget):
        given = [
            self.module.Document(text, id=str(n), metadata={"page": n + 7, "own": [n]})
            for n, text in enumerate(texts)
        ]
        before, compressor = copy.deepcopy(given), self.compressor(**budget)
        kept = compressor.compress_documents(given, query)
        assert asyncio.run(compressor.acompress_documents(given, query)) == kept
        assert given == before
        return {int(one.id): (one.page_content, one.metadata) for one in kept}

    def load(self, path, metadata):
        loader = self.module.NestsumLoader(path, metadata=metadata)
        assert asyncio.run(loader.aload()) == loader.load()
        return [(one.page_content, one.metadata) for one in loader.lazy_load()]


class LlamaIndex:
    def __init__(self):
        from nestsum.integrations import llama_index

        self.module, self.compressor = llama_index, llama_index.NestsumPostprocessor

    def compress(self, texts, query, **budget):
        from llama_index.core.schema import MetadataMode, NodeWithScore, TextNode

        given = [
            NodeWithScore(
                node=TextNode(text=text, id_=str(n), metadata={"page": n + 7, "own": [n]}), score=0.5
            )
            for n, text in enumerate(texts)
        ]
        before, compressor = copy.deepcopy(given), self.compressor(**budget)
        kept = compressor.postprocess_nodes(given, query_str=query)
        assert asyncio.run(compressor.apostprocess_nodes(given, query_str=query)) == kept
        assert given == before
        assert all(one.score == 0.5 and "nestsum" not in one.get_content(MetadataMode.LLM) for one in kept)
        return {int(one.node_id): (one.text, one.metadata) for one in kept}

    def load(self, path, metadata):
        reader = self.module.NestsumReader()
        found = [(one.text, one.metadata) for one in reader.load_data(path, extra_info=metadata)]
        assert [(one.text, one.metadata) for one in asyncio.run(reader.aload_data(path, metadata))] == found
        return found


@pytest.fixture(params=[LangChain, LlamaIndex])
def framework(request):
    return request.param()


def test_answers_are_kept_with_their_metadata_spans_and_pages(framework):
    kept = framework.compress(CHUNKS, QUESTION, words=200)
    assert {position: text for position, (text, _) in kept.items()} == {
        1: "The refund window is 30 days.",
        3: "The refund window is 14 days.",
        4: CODE,
    }
    metadata = kept[1][1]
    assert 0.5 < metadata.pop("nestsum_relevance") <= 1
    assert metadata == {"page": 8, "own": [1], "nestsum_spans": [[24, 53]], "nestsum_pages": [8]}


def test_nothing_comes_of_nothing(framework):
    assert framework.compress([], QUESTION) == {}
    assert framework.compress([ORCHARD], QUESTION, words=200) == {}
    assert framework.compress([SHOP], QUESTION, words=2) == {}


def test_a_wrong_setting_fails_at_once(framework):
    for settings in ({"words": 0}, {"words": 9, "sentences": 1}, {"word": 9}):
        with pytest.raises(ValueError, match="word"):
            framework.compressor(**settings)


def test_a_loader_gives_each_section_with_its_rows_and_code(framework, tmp_path):
    (tmp_path / "pump.md").write_text(MANUAL)
    (tmp_path / "frost.pdf").write_bytes(simple_pdf("Frost", [("Results", [ORCHARD])]))
    (prices, _), (setup, _), (text, metadata) = framework.load(sorted(tmp_path.iterdir())[::-1], {"own": 1})
    assert re.search("hose.*Mini.*40 euros", prices, re.DOTALL)
    assert setup == "Run this first:\n\npump --prime\n\nThen open the valve."
    assert text == ORCHARD
    span = nestsum.read(tmp_path / "frost.pdf").text[metadata.pop("start") : metadata.pop("end")]
    assert span.split() == ORCHARD.split()
    source = str(tmp_path / "frost.pdf")
    assert metadata == {"source": source, "title": "Frost", "section": "Results", "page": 1, "own": 1}


def test_headings_stay_with_their_sentences_and_count_in_the_budget():
    chunks = [
        (f"## {name}\n\nThe log file is kept in the {name[:3]} folder.", {}) for name in ("Linux", "Windows")
    ]
    kept = Compression(words=20).excerpts(chunks, "Where is the log file kept?")
    assert [one.text.splitlines()[0] for one in kept] == ["Linux", "Windows"]
    assert len(Compression(words=19).excerpts(chunks, "Where is the log file kept?")) == 1


def test_a_sentence_cut_between_chunks_comes_whole_once_with_a_span_inside_its_chunk():
    chunks = [("Staff wear green. The refund window for all garden tools is", {})]
    chunks += [("window for all garden tools is 30 days. Parking is free.", {})]
    (kept,) = Compression().excerpts(chunks, QUESTION)
    assert kept.text == "The refund window for all garden tools is 30 days."
    assert kept.metadata["nestsum_spans"] == [[18, len(chunks[0][0])]]


@pytest.mark.parametrize("limit", range(5, 120, 12))
def test_a_token_budget_holds_for_all_that_comes_back(limit):
    chunks = [(text, {}) for text in [*CHUNKS, MANUAL]]
    kept = Compression(tokens=limit, count_tokens=len).excerpts(chunks, QUESTION)
    assert len("\n\n".join(one.text for one in kept)) <= limit


def test_the_manuals_examples_run_without_a_network_and_write_nothing(tmp_path):
    LangChain(), LlamaIndex()
    guard = (
        "import sys\n"
        "def refuse(event, arguments):\n"
        "    if event in ('socket.connect', 'socket.getaddrinfo', 'socket.sendto'):\n"
        "        print('NETWORK', arguments)\n"
        "        raise OSError('no network')\n"
        "sys.addaudithook(refuse)\n"
    )
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/integrations.md").read_text(), re.DOTALL)
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    output = subprocess.check_output(
        [sys.executable, "-c", guard + "".join(examples)], cwd=ROOT, env=environment, text=True
    )
    assert output.count("The refund window is 30 days.") == len(examples) >= 3
    assert "NETWORK" not in output
    assert list(tmp_path.iterdir()) == []
