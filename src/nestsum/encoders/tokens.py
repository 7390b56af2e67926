"""Sentences as an encoder's tokens: a marker before each, and passes that end where a sentence does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from pathlib import Path

import numpy as np

from nestsum.encoders.hub import load_tokenizer
from nestsum.errors import ModelError
from nestsum.settings import EncoderConfig
from nestsum.support.arrays import Array, Arrays, run_positions


@dataclass(frozen=True)
class Tokens:
    """The tokens of some sentences, end to end. A sentence is its marker, its pieces and a separator."""

    ids: Array
    sentence: Array
    offsets: Array
    """[tokens, 2] each piece's characters in its sentence. A marker or separator has 0, 0."""
    segment: Array
    markers: Array
    """[sentences] where each sentence starts."""
    pass_lengths: Array
    """[passes] the tokens that the encoder reads together."""

    def inputs(self, hierarchy: Array | None = None) -> Arrays:
        """The encoder's arrays. `hierarchy` [sentences, 2] gives tokens theirs: HiStruct+'s equation 7."""
        place = run_positions(self.sentence)[0]
        above = np.zeros((len(place), 2)) if hierarchy is None else hierarchy[self.sentence]
        return {
            "token_ids": self.ids.astype(np.int32),
            "token_segment": self.segment.astype(np.int8),
            "token_hierarchy": np.column_stack([above, place]).astype(np.int32),
            "pass_lengths": self.pass_lengths.astype(np.int32),
        }


def passes(inputs: Arrays) -> Iterator[Arrays]:
    """From `Tokens.inputs`, what the encoder takes for each pass, by the names that its publishers use."""
    ends = np.cumsum(inputs["pass_lengths"])
    for start, end in zip(ends - inputs["pass_lengths"], ends, strict=True):
        hierarchy = inputs["token_hierarchy"][start:end].astype(np.int64)
        yield {
            "input_ids": inputs["token_ids"][start:end].astype(np.int64),
            "attention_mask": np.ones(end - start, np.int64),
            "token_type_ids": inputs["token_segment"][start:end].astype(np.int64),
            "token_hierarchy": hierarchy,
            "markers": np.flatnonzero(hierarchy[:, 2] == 0),
        }


class MarkerTokenizer:
    def __init__(self, path: Path, config: EncoderConfig) -> None:
        self._config = config
        self._tokenizer = load_tokenizer(path)
        # Markers are inserted by id, so a "<s>" or "[CLS]" in the text stays text.
        self._tokenizer.encode_special_tokens = True
        around = self._tokenizer.encode("").ids
        if len(around) != 2:
            raise ModelError(f"{path}: it has no start and end token: use a BERT, RoBERTa or Longformer")
        self._marker, self._separator = around

    def count_read(self, sentences: Sequence[str]) -> int:
        """How many of a document's sentences fit in `max_tokens`: one at least."""
        limit = self._config.max_tokens
        if limit is None:
            return len(sentences)
        totals = accumulate(len(self._pieces(sentence)[0]) for sentence in sentences)
        return max(1, sum(1 for _ in takewhile(lambda total: total <= limit, totals)))

    def tokenize(self, sentences: Sequence[str], *, alone: bool = False) -> Tokens:
        """With `alone`, each sentence is a pass of its own."""
        pieces = [self._pieces(sentence) for sentence in sentences]
        lengths = np.array([len(ids) for ids, _ in pieces])
        pass_lengths: list[int] = []
        place_in_pass: list[int] = []
        for length in lengths.tolist():
            if alone or not pass_lengths or pass_lengths[-1] + length > self._config.window_tokens:
                pass_lengths.append(length)
                place_in_pass.append(0)
            else:
                pass_lengths[-1] += length
                place_in_pass.append(place_in_pass[-1] + 1)
        return Tokens(
            ids=np.concatenate([ids for ids, _ in pieces]),
            sentence=np.repeat(np.arange(len(lengths)), lengths),
            offsets=np.concatenate([offsets for _, offsets in pieces]),
            segment=np.repeat(np.array(place_in_pass) % 2 * self._config.segments, lengths),
            markers=np.cumsum(lengths) - lengths,
            pass_lengths=np.array(pass_lengths),
        )

    def _pieces(self, sentence: str) -> tuple[list[int], list[tuple[int, int]]]:
        """A sentence too long for a pass is read from its start."""
        if self._config.lowercase:
            # A dotted capital I would become two characters, and move the offsets.
            sentence = sentence.replace("İ", "i").lower()
        encoding = self._tokenizer.encode(sentence, add_special_tokens=False)
        room = self._config.window_tokens - 2
        return (
            [self._marker, *encoding.ids[:room], self._separator],
            [(0, 0), *encoding.offsets[:room], (0, 0)],
        )
