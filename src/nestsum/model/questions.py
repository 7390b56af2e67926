"""The ranker for questions, which is shipped apart from the models and serves them all."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np

from nestsum.encoders.sentence_encoder import OnnxEncoder
from nestsum.encoders.session import Session, sigmoid
from nestsum.encoders.word_vectors import WordVectors
from nestsum.errors import ModelError
from nestsum.features.encoded import SentenceFeatures
from nestsum.features.questions.index import Index
from nestsum.features.questions.matches import match
from nestsum.features.questions.meaning import SHORTLIST, TokenStates, read_new, some_entries, with_meaning
from nestsum.model.folder import SHIPPED, file_digest
from nestsum.model.loading import Model, NetworkScorer
from nestsum.settings import OnnxEncoderConfig
from nestsum.support.arrays import Array, Arrays, best_first

FOLDER = SHIPPED / "questions"
DIGESTS = "digests.json"
VECTORS, BY_WORDS, BY_MEANING = FILES = "vectors.npz", "words.onnx", "meaning.onnx"
UNMATCHED = -100.0
"""The score of an entry that the network did not read."""
# The rest of a book matches the query less than these do, and is not worth the memory.
_MOST_READ = 2_000
_MOST_STATES = 1_000


@dataclass(frozen=True)
class Verdict:
    scores: Array
    """[entries] logits, which rank them."""
    evidence: Array
    """[entries] the chance that each is part of the answer, if there is one. It rises with the score."""
    answered: float
    """The chance that there is one."""

    @property
    def relevance(self) -> Array:
        return self.answered * self.evidence

    def handicapped(self, handicaps: Array) -> "Verdict":
        """With these taken off the scores. Each entry has the evidence that goes with its new score."""
        order, scores = np.argsort(self.scores), self.scores - handicaps
        return Verdict(scores, np.interp(scores, self.scores[order], self.evidence[order]), self.answered)


class QuestionRanker:
    def __init__(self, folder: Path) -> None:
        try:
            digests = msgspec.json.decode((folder / DIGESTS).read_bytes(), type=dict[str, str])
            damaged = [name for name in FILES if file_digest(folder / name) != digests.get(name)]
        except OSError as error:
            damaged = [Path(error.filename).name]
        except msgspec.DecodeError:
            damaged = [DIGESTS]
        if damaged:
            raise ModelError(f"{folder}: {damaged[0]} is missing or damaged: install nestsum again")
        self._folder = folder
        self.vectors = WordVectors.load(folder / VECTORS)
        self._by_words = Session(folder / BY_WORDS)

    @cached_property
    def _by_meaning(self) -> Session:
        return Session(self._folder / BY_MEANING)

    # OpenBLAS now and then raises this flag in a small product whose values are all finite.
    @np.errstate(invalid="ignore")
    def judge(self, query: str, index: Index, encoder: TokenStates | None = None) -> Verdict:
        """With an encoder, a second network reads the first one's shortlist again."""
        scores, evidence = np.full(index.size, UNMATCHED), np.zeros(index.size)
        if (matched := match(query, index, _MOST_READ)) is None:
            return Verdict(scores, evidence, 0.0)
        rows, inputs = matched
        outputs = self._by_words.run(inputs)
        scores[rows], evidence[rows] = outputs["scores"], sigmoid(outputs["evidence"])
        if encoder and index.is_english:
            places = best_first(outputs["scores"])[:SHORTLIST]
            short = rows[places]
            outputs = self._by_meaning.run(_read(query, index, short, some_entries(inputs, places), encoder))
            # The others stay behind the shortlist.
            scores += outputs["scores"].min() - scores[short].min()
            evidence = np.minimum(evidence, sigmoid(outputs["evidence"].min()))
            scores[short], evidence[short] = outputs["scores"], sigmoid(outputs["evidence"])
        return Verdict(scores, evidence, float(sigmoid(outputs["answered"][0])))


def _read(query: str, index: Index, rows: Array, inputs: Arrays, encoder: TokenStates) -> Arrays:
    texts = [index.texts[row] for row in rows]
    headings = [" ".join(index.entries[row].section) for row in rows]
    # Another thread may be asking the same index, so the states are replaced and never changed.
    known = index.token_states if len(index.token_states) < _MOST_STATES else {}
    index.token_states = states = known | read_new([query, *texts, *headings], encoder, known)
    return with_meaning(inputs, query, texts, headings, states)


@cache
def shipped_ranker() -> QuestionRanker:
    return QuestionRanker(FOLDER)


def write_digests(folder: Path) -> None:
    digests = {name: file_digest(folder / name) for name in FILES}
    (folder / DIGESTS).write_bytes(msgspec.json.format(msgspec.json.encode(digests)) + b"\n")


def encoder_of(model: Model) -> TokenStates | None:
    """The model's own encoder, if that is the one that the second network was trained on."""
    encoded = model.scorer.featurizer.encoded if isinstance(model.scorer, NetworkScorer) else None
    held = (
        model.coverage and model.coverage.pooler.encoder,
        encoded.encoder if isinstance(encoded, SentenceFeatures) else None,
    )
    wanted = OnnxEncoderConfig().name
    return next((each for each in held if isinstance(each, OnnxEncoder) and each.config.name == wanted), None)
