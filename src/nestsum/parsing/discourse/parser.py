"""A top-down RST parser over sentences, after Kobayashi et al. (2020): split, label, and go on inside."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nestsum.encoders.sentence_encoder import SentenceVectors
from nestsum.parsing.discourse.cues import Cues
from nestsum.parsing.discourse.network import NUCLEARITY, SPLIT, edge_states, split_scores
from nestsum.parsing.discourse.tree import NUCLEARITIES, Node, in_preorder, pruned
from nestsum.parsing.discourse.units import PARAGRAPH_BREAK, Units
from nestsum.settings import OnnxEncoderConfig
from nestsum.support.arrays import Array, Arrays

SHIPPED_PARSER = Path(__file__).parents[2] / "model" / "shipped" / "discourse" / "parser.npz"
PARSER_ENCODER = OnnxEncoderConfig()

# A longer span is cut near its middle, which keeps the whole parse at n log n.
_LONGEST_FREE_SPAN = 200
_MOST_CANDIDATES = 32
_SPANS_AT_ONCE = 16


@dataclass(frozen=True)
class DiscourseParser:
    weights: Arrays
    vocabulary: dict[str, int]

    @classmethod
    def load(cls, path: Path = SHIPPED_PARSER) -> "DiscourseParser":
        with np.load(path) as stored:
            weights = {name: stored[name].astype(np.float32) for name in stored if name != "vocabulary"}
            return cls(weights, {word: row for row, word in enumerate(stored["vocabulary"].tolist(), 1)})

    def save(self, path: Path) -> None:
        arrays = {name: weight.astype(np.float16) for name, weight in self.weights.items()}
        np.savez_compressed(path, allow_pickle=False, vocabulary=np.array(list(self.vocabulary)), **arrays)

    def parse(self, units: Units, encoder: SentenceVectors, vectors: Array | None = None) -> list[Node]:
        """The tree of the sentences, without the headings, in pre-order. Give their `vectors` if known."""
        is_known = ~units.is_heading & (vectors is not None)
        all_vectors = np.empty((len(units.texts), PARSER_ENCODER.width), np.float32)
        if vectors is not None:
            all_vectors[is_known] = vectors
        if unknown := np.flatnonzero(~is_known).tolist():
            all_vectors[unknown] = encoder.encode([units.texts[unit] for unit in unknown])
        return pruned(self.parse_units(units, all_vectors), (~units.is_heading).tolist())

    def parse_units(self, units: Units, vectors: Array) -> list[Node]:
        cues = Cues(units, vectors, self.vocabulary)
        edges = edge_states(self.weights, cues.units)
        nodes: list[Node] = []
        waiting = [(0, len(units.texts))] if len(units.texts) > 1 else []
        while waiting:
            spans = [waiting.pop() for _ in range(min(len(waiting), _SPANS_AT_ONCE))]
            candidates = [allowed_splits(units.breaks, start, end) for start, end in spans]
            counts = [len(splits) for splits in candidates]
            starts, ends = np.repeat(spans, counts, axis=0).T
            inputs = cues.splits(starts, np.concatenate(candidates), ends)
            scores = np.split(split_scores(self.weights, edges, inputs).mean(axis=0), np.cumsum(counts)[:-1])
            for (start, end), splits, own in zip(spans, candidates, scores, strict=True):
                best = own[:, SPLIT].argmax()
                split = int(splits[best])
                nodes.append(Node(start, split, end, NUCLEARITIES[own[best, NUCLEARITY].argmax()]))
                waiting += [
                    (first, last) for first, last in ((start, split), (split, end)) if last - first > 1
                ]
        return in_preorder(nodes)


def allowed_splits(breaks: Array, start: int, end: int) -> Array:
    """Where a span may be cut. Sections are parted first, so that each is a subtree."""
    inside = breaks[start + 1 : end]
    strongest = inside.min()
    is_long = end - start > _LONGEST_FREE_SPAN
    if strongest >= PARAGRAPH_BREAK and not is_long:
        return np.arange(start + 1, end)
    splits = start + 1 + np.flatnonzero(inside == strongest)
    if is_long:
        spare = max(len(splits) - _MOST_CANDIDATES, len(splits) // 2) // 2
        splits = splits[spare : len(splits) - spare]
    # A heading may be parted from all that stands under it.
    return np.union1d(splits, [start + 1]) if breaks[start] < min(strongest, PARAGRAPH_BREAK) else splits
