"""What a model with the MiniLM encoder adds for a shortlist: how the query and each entry read as wholes."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from nestsum.features.questions.index import unit
from nestsum.support.arrays import Array, Arrays, columns

SHORTLIST = 40
MEANING_COLUMNS = 9


class TokenStates(Protocol):
    def token_states(self, sentences: Sequence[str]) -> list[Array]:
        """Each sentence's [tokens, width], from its marker to its separator."""


def read_new(texts: Sequence[str], encoder: TokenStates, known: Mapping[str, Array]) -> dict[str, Array]:
    """The token states of the texts that are not yet known, in half precision."""
    new = [text for text in dict.fromkeys(texts) if text not in known]
    return {
        text: states.astype(np.float16)
        for text, states in zip(new, encoder.token_states(new) if new else [], strict=True)
    }


def with_meaning(
    inputs: Arrays, query: str, texts: Sequence[str], headings: Sequence[str], states: Mapping[str, Array]
) -> Arrays:
    """`inputs`, whose entries have these texts and headings, with MEANING_COLUMNS more in `entries`."""
    asked = states[query].astype(np.float32)
    direction = unit(asked.mean(axis=0))
    words = asked[1:-1] if len(asked) > 2 else asked
    # A token's state is the longer, the more it adds to the mean.
    weights = np.linalg.norm(words, axis=1) ** 2

    own = [states[text].astype(np.float32) for text in texts]
    lengths = np.array([len(each) for each in own])
    tokens, starts = np.concatenate(own), np.cumsum(lengths) - lengths
    cosine = unit(np.add.reduceat(tokens, starts)) @ direction
    scale = np.sqrt(np.einsum("ij,ij->i", tokens, tokens))[:, None] + 1e-9
    closest = np.maximum.reduceat(tokens @ unit(words).T / scale, starts)
    aligned, strongest = closest @ weights / weights.sum(), closest.max(axis=1)
    of_heading = {
        heading: float(unit(states[heading].astype(np.float32).mean(axis=0)) @ direction) if heading else 0.0
        for heading in set(headings)
    }
    added: list[Array | float] = [
        3 * cosine, 5 * (cosine - cosine.max()), 1 / (1 + (cosine > cosine[:, None]).sum(axis=1)),
        3 * aligned, 5 * (aligned - aligned.max()), 2 * strongest, 2 * closest.min(axis=1),
        3 * np.array([of_heading[heading] for heading in headings]), 3 * cosine.max(),
    ]  # fmt: skip
    return inputs | {"entries": np.hstack([inputs["entries"], columns(added, len(texts))])}


def some_entries(inputs: Arrays, places: Array) -> Arrays:
    return inputs | {name: inputs[name][places] for name in ("pairs", "entries")}
