"""MatchSum's stage: of the best-ranked sentences, the subset whose vector is closest to the document's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nestsum.encoders.passage_encoder import PassageEncoder
from nestsum.encoders.tokens import MarkerTokenizer
from nestsum.features.candidates import candidates, matching_inputs
from nestsum.settings import RerankerConfig

# Candidates grow with the square of this, and each must fit in the encoder.
_CONTESTED = 7


@dataclass(frozen=True)
class Reranker:
    config: RerankerConfig
    tokenizer: MarkerTokenizer
    encoder: PassageEncoder

    def choose(
        self, texts: Sequence[str], order: Sequence[int], *, kept: int, count: int | None
    ) -> list[int]:
        """`count` sentences, or the best number. The first `kept` stay, as does a long summary's top."""
        settled = max(kept, (count or 0) - _CONTESTED)
        sizes = [size - settled for size in ([count] if count else self.config.sizes) if size > settled]
        rest = order[settled:]
        if not sizes or not rest:
            return list(order[:settled])
        subsets = candidates(rest, sizes)
        summaries = ([texts[index] for index in subset] for subset in subsets)
        vectors = self.encoder.vectors(
            matching_inputs(self.tokenizer, texts, summaries), self.config.encoder.pooling
        )
        best = subsets[int(np.argmax(vectors[1:] @ vectors[0] / np.linalg.norm(vectors[1:], axis=1)))]
        return [*order[:settled], *sorted(best, key=rest.index)]
