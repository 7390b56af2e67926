"""A document as the scoring network's inputs: the one path for training and inference."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from nestsum.features.analysis import Analysis
from nestsum.features.layout import Layout
from nestsum.features.lexicon import Lexicon
from nestsum.features.title_classes import classes_of, classified_title
from nestsum.settings import Config, StructureConfig
from nestsum.support.arrays import Array, Arrays

if TYPE_CHECKING:
    from nestsum.features.encoded import EncodedFeatures
    from nestsum.features.trees import TreeFeatures

_TOKEN = re.compile(r"\w+|[^\w\s]")


@dataclass(frozen=True)
class Window:
    """A run of sentences that the network reads at once."""

    sentences: slice | Array
    """Their positions in the document."""
    inputs: Arrays


@dataclass(frozen=True)
class Featurizer:
    config: Config
    lexicon: Lexicon | None
    encoded: "EncodedFeatures | None" = None
    trees: "TreeFeatures | None" = None

    def windows(self, analysis: Analysis) -> list[Window]:
        """They cover the document, unless the encoder has a `max_tokens` or a `min_tokens`."""
        if not (is_short := self.too_short(analysis)).any():
            return self._windows(analysis.as_read(self.lexicon))
        windows = self._windows(_without(analysis, is_short).as_read(self.lexicon))
        return [Window(np.flatnonzero(~is_short)[window.sentences], window.inputs) for window in windows]

    def too_short(self, analysis: Analysis) -> Array:
        """[sentences] which are removed before the encoder reads. If all are short, none is."""
        fewest = self.config.encoder.min_tokens if self.config.encoder else 1
        if fewest == 1:
            return np.zeros(len(analysis.texts), np.bool_)
        is_short = np.array([len(_TOKEN.findall(text)) < fewest for text in analysis.texts])
        return np.asarray(is_short & ~is_short.all())

    def _windows(self, analysis: Analysis) -> list[Window]:
        layout = analysis.layout
        count = len(analysis.texts)
        inputs = {
            "mask": np.ones(count, np.bool_),
            "position": np.arange(count, dtype=np.int32),
            "hierarchy": layout.hierarchical_position().astype(np.int32),
            "title_class": layout.title_class.astype(np.int32),
        }
        if self.lexicon and self.config.lexical:
            lexical = analysis.lexical(self.lexicon)
            inputs["features"] = lexical.features.table(self.config.lexical.features)
            inputs |= {"words": lexical.words, "title_words": lexical.title_words}
        read = self.encoded.count_read(analysis.texts) if self.encoded else count
        spans = [slice(span.start, min(span.stop, read)) for span in layout.windows(self.config.head.window)]
        return [self._window(analysis, span, inputs) for span in spans if span.start < read]

    def _window(self, analysis: Analysis, sentences: slice, whole: Arrays) -> Window:
        inputs = {name: array[sentences] for name, array in whole.items()}
        if self.encoded:
            if self.trees:
                reading = self.encoded.tokens(analysis, sentences, inputs["hierarchy"])
                inputs |= self.trees.inputs(analysis, sentences, reading, self.config)
            else:
                inputs |= self.encoded.inputs(analysis, sentences, inputs["hierarchy"])
            if self.config.structure.encodes_titles:
                titles, index = _titles(analysis.layout, sentences, self.config.structure)
                inputs |= self.encoded.title_inputs(titles) | {"title_index": index}
        return Window(sentences, inputs)


def _without(analysis: Analysis, is_removed: Array) -> Analysis:
    removed, sections = iter(is_removed), []
    for section in analysis.document.sections:
        paragraphs = (
            tuple(one for one in paragraph if not next(removed)) for paragraph in section.paragraphs
        )
        sections.append(replace(section, paragraphs=tuple(filter(None, paragraphs))))
    return Analysis(replace(analysis.document, sections=tuple(sections)))


def _titles(layout: Layout, sentences: slice, config: StructureConfig) -> tuple[list[str], Array]:
    """The distinct titles of a window, the empty one first, and each sentence's index into them."""
    classes = classes_of(config.title_classes) if config.titles == "classified" else {}
    sections, firsts, sizes = np.unique(layout.section[sentences], return_index=True, return_counts=True)
    rows = {"": 0}
    index = []
    for section, top_section in zip(sections, layout.top_section[sentences][firsts], strict=True):
        title = classified_title(layout.top_titles[top_section] or layout.titles[section], classes)
        index.append(rows.setdefault(title, len(rows)))
    return list(rows), np.repeat(np.array(index, np.int32), sizes)
