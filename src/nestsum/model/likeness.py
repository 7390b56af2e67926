"""What a pretrained encoder adds to the role network's view: likeness by meaning, where words differ."""

from dataclasses import replace

import numpy as np

from nestsum.encoders.sentence_encoder import SentenceVectors
from nestsum.model.roles import RoleForecast
from nestsum.support.arrays import Array

# Sentences of one paper have about this cosine, whatever they say.
_USUAL_COSINE, _COSINE_SCALE = 0.45, 1.5
_SHARE_OF_MEANING = 0.5
_TITLE_WEIGHT = 8.0


def with_meaning(
    roles: RoleForecast, members: Array, vectors: Array, encoder: SentenceVectors
) -> RoleForecast:
    """`vectors` [members, width] are those that the coverage network read."""
    document, own = roles.reading.analysis.document, _unit(vectors)
    key, alignment = roles.key.copy(), roles.alignment
    if document.title:
        cosine = own @ _unit(encoder.encode([document.title]))[0]
        key[members] *= np.exp(_TITLE_WEIGHT * (cosine - cosine.mean()))
    if alignment is not None:
        abstract = [text for paragraph in document.abstract for text in paragraph][: len(alignment.matches)]
        matches = alignment.matches * (1 - _SHARE_OF_MEANING)
        matches[:, members] += _SHARE_OF_MEANING * _likeness(_unit(encoder.encode(abstract)), own)
        alignment = replace(alignment, matches=matches)
    return replace(roles, key=key, alignment=alignment)


def likeness_by_meaning(vectors: Array) -> Array:
    """[members, members] on the scale of likeness by words."""
    return _likeness(_unit(vectors), _unit(vectors))


def _likeness(some: Array, others: Array) -> Array:
    return np.asarray((some @ others.T - _USUAL_COSINE).clip(0) * _COSINE_SCALE)


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))
