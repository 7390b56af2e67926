"""Fits the linear classifier of wording, to marked sentences and to abstracts whose cues are plain."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from nestsum.features.lexicon import UNKNOWN, Lexicon
from nestsum.features.roles.wording import (
    AIM,
    CLASSES,
    CONCLUSION,
    FINDING,
    LIMITATION,
    METHOD,
    NONE,
    PLACES,
    CueTable,
    Wording,
    length_scale,
    places,
)
from nestsum.features.terms import Terms, terms_of
from nestsum.support.arrays import Array
from nestsum.training.roles.cues import read_cues
from nestsum.training.roles.marked import Marked

# The classes that each of the sets' names allows. "other" only says that a sentence is not of the rest.
_ALLOWED = {
    "background": (NONE,),
    "objective": (AIM,),
    "aim": (AIM,),
    "method": (METHOD,),
    "result": (FINDING,),
    "finding": (FINDING,),
    "conclusion": (CONCLUSION,),
    "explanation": (NONE, CONCLUSION),
    "interpretation": (NONE, FINDING, CONCLUSION),
    "limitation": (LIMITATION,),
}
_NO_LIMITATION = (NONE, AIM, METHOD, FINDING, CONCLUSION)
_LIMITATION_WEIGHT = 3.0
_STEPS, _PENALTY = 60, 0.6


@dataclass(frozen=True)
class Passage:
    terms: Terms
    allowed: Array
    """[sentences, classes]. A sentence that may be of any teaches nothing."""
    is_abstract: bool


def allowed_classes(marked: Marked, terms: Terms, table: CueTable) -> Array:
    allowed = np.zeros((len(marked.marks.roles), len(CLASSES)), np.bool_)
    for row, role in zip(allowed, marked.marks.roles, strict=True):
        row[list(_ALLOWED.get(role, _NO_LIMITATION))] = True
    if marked.has_every_role:
        cues = table.find(terms)
        # Under "Background" authors also give the aim, and crowd workers call a proposal a method.
        is_aim = allowed[:, NONE] & (cues["aim"] | cues["own"] & cues["inquiry"]) & ~cues["others"]
        is_aim |= (allowed[:, NONE] | allowed[:, METHOD]) & cues["proposal"]
        allowed[is_aim & (allowed.sum(axis=1) == 1)] = np.eye(len(CLASSES), dtype=np.bool_)[AIM]
        allowed[allowed[:, AIM] & ~cues["own"] & ~cues["aim"] & ~cues["inquiry"], NONE] = True
        if "conclusion" not in marked.marks.roles:
            allowed[allowed[:, FINDING] & ~cues["comparison"], CONCLUSION] = True
    return allowed


def _by_cues(terms: Terms, table: CueTable) -> Array:
    """What an abstract with no labels gives away."""
    cues, place = table.find(terms), np.arange(len(terms.lengths))
    is_late = place >= len(place) - 2
    is_aim = (cues["aim"] | cues["proposal"] | cues["own"] & cues["inquiry"]) & ~cues["showing"]
    is_aim &= (np.cumsum(is_aim) == 1) & (place < len(place) / 2)
    has_shown = np.cumsum(cues["showing"] & cues["own"] | cues["statistic"]) > 0
    allowed = np.ones((len(place), len(CLASSES)), np.bool_)
    for chosen, classes in (
        ((place < 2) & (np.cumsum(cues["own"] | cues["inquiry"] | cues["design"] | is_aim) == 0), [NONE]),
        (has_shown & ~is_late, [FINDING]),
        (has_shown & is_late, [FINDING, CONCLUSION]),
        ((place == len(place) - 1) & ~cues["statistic"] & ~cues["comparison"], [CONCLUSION]),
        (is_aim, [AIM]),
        (is_late & (cues["closing"] | cues["implication"]), [CONCLUSION]),
        (cues["registration"], [NONE]),
    ):
        allowed[chosen] = np.isin(np.arange(len(CLASSES)), classes)
    return allowed


def fit_wording(lexicon: Lexicon, marked: Iterable[Marked], abstracts: Iterable[Sequence[str]]) -> Wording:
    table, labels = read_cues()

    def passages() -> Iterator[Passage]:
        for one in marked:
            if one.marks.roles:
                terms = terms_of([sentence.text for sentence in one.document.sentences])
                is_abstract = one.is_excerpt and one.has_every_role
                yield Passage(terms, allowed_classes(one, terms, table), is_abstract)
        for abstract in abstracts:
            if len(abstract) >= 4:
                terms = terms_of(abstract)
                yield Passage(terms, _by_cues(terms, table), is_abstract=True)

    weights, place_weights = _fit(lexicon, list(passages()))
    return Wording(lexicon, table, labels, weights, place_weights)


def _fit(lexicon: Lexicon, passages: Sequence[Passage]) -> tuple[Array, Array]:
    starts = np.cumsum([0, *(len(one.allowed) for one in passages)])
    sentence = np.concatenate(
        [one.terms.sentence + start for one, start in zip(passages, starts, strict=False)]
    )
    rows = np.concatenate([lexicon.rows_of(one.terms)[one.terms.term] for one in passages])
    scale = np.concatenate([length_scale(one.terms.lengths) for one in passages])
    allowed = torch.from_numpy(np.concatenate([one.allowed for one in passages]))
    place = np.concatenate([places(len(one.allowed)) * one.is_abstract for one in passages])
    # Half of the abstracts' sentences lose their place, so that the words must tell the role alone too.
    place[np.random.RandomState(0).rand(len(place)) < 0.5] = 0
    weight = 1 + (_LIMITATION_WEIGHT - 1) * (allowed[:, LIMITATION] & ~allowed[:, NONE])

    is_known = rows != UNKNOWN
    held = torch.from_numpy(rows[is_known])
    offsets = torch.from_numpy(np.searchsorted(sentence[is_known], np.arange(len(place))))
    weights = torch.zeros(len(lexicon.idf), len(CLASSES), requires_grad=True)
    place_weights = torch.zeros(PLACES, len(CLASSES), requires_grad=True)
    optimizer = torch.optim.Adam([weights, place_weights], lr=0.08)
    for _ in range(_STEPS):
        logits = (
            functional.embedding_bag(held, weights, offsets, mode="sum") * torch.from_numpy(scale)[:, None]
        )
        chances = (logits + place_weights[torch.from_numpy(place)]).log_softmax(dim=1)
        loss = -(weight * chances.masked_fill(~allowed, -1e4).logsumexp(dim=1)).sum()
        optimizer.zero_grad()
        torch.autograd.backward(loss + _PENALTY * 4 * weights.square().sum())
        optimizer.step()
    return weights.detach().numpy(), place_weights.detach().numpy()
