"""Word vectors whose sum over a sentence points where MiniLM's vector of that sentence does.

Each starts as MiniLM's vector of the word alone. A second loss draws a heading toward the sentences
under it, which is how a query of a word or two, such as "funding", finds sentences that lack it.
"""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from nestsum.encoders.word_vectors import WordVectors, pieces_of, plain_words
from nestsum.support.arrays import Array
from nestsum.training.questions.teacher import Teacher
from nestsum.training.questions.texts import Texts

WIDTH = 192
_ADDED_WORDS = 16_000
_PIECE = re.compile("(?:##)?[a-z0-9]+")
_BATCH = 512


def distil_vectors(texts: Texts, teacher: Teacher) -> WordVectors:
    known = {piece: id for piece, id in sorted(teacher.vocabulary.items()) if _PIECE.fullmatch(piece)}
    added = texts.missing_words(known, _ADDED_WORDS)
    alone = np.vstack([teacher.encode_pieces(list(known.values())), teacher.encode(added)])
    return fit_vectors([*known, *added], alone, texts, teacher.encode(texts.sentences))


def fit_vectors(
    pieces: list[str], alone: Array, texts: Texts, targets: Array, *, epochs: int = 4, pull: float = 0.4
) -> WordVectors:
    """`alone` is the teacher's vector of each piece, and `targets` of each of the sentences."""
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    rows = {piece: row for row, piece in enumerate(pieces)}
    spelled = {word: pieces_of(word, rows) for word in texts.frequency}
    share = np.zeros(len(pieces))
    for word, frequency in texts.frequency.items():
        share[spelled[word]] += frequency
    share /= share.sum()

    def spell(text: str) -> Array:
        found = [row for word in plain_words(text) for row in spelled.get(word) or pieces_of(word, rows)]
        return np.array(found, np.int64)

    alone, targets = alone - alone.mean(axis=0), targets - targets.mean(axis=0)
    both = np.vstack([alone[::2], targets[::2]])
    axes = np.linalg.eigh(both.T @ both)[1][:, -WIDTH:]
    start = _unit(alone @ axes) * (0.1 + 0.9 * 3e-4 / (3e-4 + share))[:, None]
    table = _Table(torch.tensor(start, dtype=torch.float32))
    goals = torch.tensor(_unit(targets @ axes), dtype=torch.float32)
    sentences = list(map(spell, texts.sentences))
    # "Introduction" heads thousands of sections, and would be all that the headings taught.
    uses = Counter(heading for heading, _ in texts.headed)
    odds = np.array([uses[heading] ** -0.4 for heading, _ in texts.headed])
    numbers = {heading: number for number, heading in enumerate(uses)}
    headed = [(spell(heading), spell(sentence), numbers[heading]) for heading, sentence in texts.headed]

    steps = epochs * -(-len(sentences) // _BATCH)
    optimizers = [torch.optim.SparseAdam([table.shift.weight], 0.01), torch.optim.Adam([table.weight], 0.01)]
    schedules = [torch.optim.lr_scheduler.LinearLR(each, 1.0, 0.0, steps) for each in optimizers]
    for pairs in chance.choice(len(headed), (steps, _BATCH // 2), p=odds / odds.sum()):
        batch = chance.integers(len(sentences), size=_BATCH)
        headings, under, names = zip(*(headed[pair] for pair in pairs), strict=True)
        made, moved = table([*(sentences[place] for place in batch), *headings, *under])
        own, above, below = made.split([_BATCH, len(pairs), len(pairs)])
        same = (torch.tensor(names)[:, None] == torch.tensor(names)).float()
        loss = (
            1 - (own * goals[batch]).sum(dim=1).mean()
            + 0.05 * functional.cross_entropy(12 * above @ below.T, same / same.sum(dim=1, keepdim=True))
            + pull * moved
        )  # fmt: skip
        loss.backward()
        for optimizer, schedule in zip(optimizers, schedules, strict=True):
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
    with torch.no_grad():
        vectors = table.rows(torch.arange(len(pieces)))[0].numpy()
    return WordVectors.quantized(pieces, vectors, np.clip(np.log(share + 1e-9) / np.log(1e-7), 0, 1))


class _Table(nn.Module):
    def __init__(self, start: Tensor) -> None:
        super().__init__()
        self.start = start
        self.shift = nn.Embedding(len(start), start.shape[1], sparse=True, _weight=torch.zeros_like(start))
        self.weight = nn.Parameter(torch.zeros(len(start), 1))

    def rows(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """The pieces' vectors, and how far they have moved, which keeps a rare word near its start."""
        shift, weight = self.shift(ids), self.weight[ids]
        moved = (shift.square().sum(dim=1) + weight.square().sum(dim=1)).mean()
        return (self.start[ids] + shift) * weight.exp(), moved

    def forward(self, spelled: Sequence[Array]) -> tuple[Tensor, Tensor]:
        ids, places = map(torch.from_numpy, np.unique(np.concatenate(spelled), return_inverse=True))
        vectors, moved = self.rows(ids)
        offsets = torch.tensor([0, *map(len, spelled[:-1])]).cumsum(0)
        return functional.normalize(functional.embedding_bag(places, vectors, offsets, mode="sum")), moved


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
