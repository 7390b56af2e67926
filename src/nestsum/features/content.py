"""Features of what a sentence says: how its terms recur, and what it resembles by TF-IDF."""

from collections.abc import Callable

import numpy as np

from nestsum.features.columns import Named
from nestsum.features.layout import GROUP_NAMES
from nestsum.features.lexicon import UNKNOWN
from nestsum.features.terms import Terms
from nestsum.support.arrays import Array, columns, log_scaled, renumbered

_NEIGHBOURHOOD = 600
_NEARBY = 12
_RARE_HOLDERS = 4
_NEIGHBOUR_NAMES = (
    *("nearest", "five_nearest", "nearest_earlier", "like_previous", "like_next"),
    *(f"nearest_in_{name}" for name in GROUP_NAMES[:-1]),
)


def content_columns(
    terms: Terms, idf: Array, in_title: Array, in_headings: Array, class_group: Array
) -> Named:
    count = len(terms.lengths)
    holders = np.bincount(terms.term, minlength=len(terms.keys))
    is_first = np.full(len(terms.keys), count)
    np.minimum.at(is_first, terms.term, terms.sentence)
    is_first = is_first[terms.term] == terms.sentence

    def entries(chosen: Array) -> tuple[Array, Array]:
        return terms.sentence[chosen], terms.term[chosen]

    def mean_over(sentence: Array) -> Callable[[Array], Array]:
        sizes = np.bincount(sentence, minlength=count) + 1
        return lambda values: np.bincount(sentence, values, count) / sizes

    is_word = terms.term < terms.word_count
    sentence, word = entries(is_word)
    bigram_sentence, bigram = entries(~is_word)
    weight = idf[word] * (1 + np.log(terms.count[is_word]))
    weight /= np.sqrt(np.bincount(sentence, weight**2, count))[sentence] + 1e-9

    def similarity(target: Array) -> Array:
        return np.bincount(sentence, weight * target[word], count) / float(np.linalg.norm(target) + 1e-9)

    def centrality(among: Array) -> Array:
        """The cosine to the centroid of some sentences, less the sentence's own part in it."""
        centroid = np.bincount(word, weight * among[sentence], terms.word_count)
        others = np.bincount(sentence, weight * centroid[word], count) - among * (terms.lengths > 0)
        return np.asarray(3 * others / (np.linalg.norm(centroid) + 1e-9))

    place, word_mean, bigram_mean = np.arange(count), mean_over(sentence), mean_over(bigram_sentence)
    central = centrality(np.ones(count))
    recurrence = np.log(np.minimum(holders, 50).clip(1))
    is_new = is_first & (holders[terms.term] > 1)
    return {
        "centrality": central,
        "relative_centrality": np.clip((central - central.mean()) / (central.std() + 1e-3), -3, 3) / 2,
        "like_opening": centrality(place < 3),
        "like_first_eighth": centrality(place < count / 8),
        "like_last_eighth": centrality(place >= count * 7 / 8),
        **{
            f"like_{name}": centrality(class_group == GROUP_NAMES.index(name))
            for name in ("introduction", "result", "conclusion")
        },
        "like_title": 3 * similarity(idf * in_title),
        "like_headings": 3 * similarity(idf * in_headings),
        "title_bigrams": log_scaled(np.bincount(bigram_sentence, in_title[bigram], count)),
        "word_rarity": word_mean(idf[word]) / 3,
        "word_recurrence": word_mean(recurrence[word] * idf[word]) / 3,
        "lone_words": word_mean(holders[word] == 1),
        "numbers": word_mean(terms.is_number[word]) * 3,
        "new_words": word_mean(is_new[is_word] * idf[word]),
        "bigram_recurrence": bigram_mean(recurrence[bigram]),
        "repeated_bigrams": bigram_mean(holders[bigram] > 1),
        "rare_bigram_recurrence": bigram_mean(recurrence[bigram] * idf[bigram]) / 4,
        "new_bigrams": bigram_mean(is_new[~is_word]) * 3,
        **dict(zip(_NEIGHBOUR_NAMES, _neighbours(sentence, word, weight, class_group), strict=True)),
    }


def context_columns(terms: Terms, idf: Array, in_title: Array, rows: Array) -> Named:
    """A sentence beside those near it, and beside its whole document."""
    count, lengths = len(terms.lengths), terms.lengths
    is_word = terms.term < terms.word_count
    sentence, word = terms.sentence[is_word], terms.term[is_word]
    rarity = np.minimum(idf[word], 6)
    content = np.bincount(sentence, rarity, count)
    order = np.argsort(word, kind="stable")
    is_close = (np.diff(word[order]) == 0) & (np.diff(sentence[order]) <= _NEARBY)
    earlier, later = order[:-1][is_close], order[1:][is_close]
    of_title = np.bincount(sentence, rarity * in_title[word], count)
    is_unknown = rows[terms.tokens] == UNKNOWN
    return {
        "content": log_scaled(content, 300),
        "taken_up": np.bincount(sentence[earlier], rarity[earlier], count) / (content + 6) * 2,
        "takes_up": np.bincount(sentence[later], rarity[later], count) / (content + 6) * 2,
        "share_of_title": of_title / (of_title.max() + 1),
        "relative_length": np.clip(np.log((lengths + 1) / (lengths.mean() + 1)), -2, 2),
        "mean_length": min(float(lengths.mean()), 100) / 30,
        "unknown_rate": 2 * float(np.sqrt(is_unknown.sum() / max(len(is_unknown), 1))),
    }


def _neighbours(sentence: Array, word: Array, weight: Array, class_group: Array) -> list[Array]:
    """Cosines to the nearest sentences, searched within blocks so that time stays linear."""
    blocks = []
    for members in np.array_split(np.arange(len(class_group)), -(-len(class_group) // _NEIGHBOURHOOD)):
        size = len(members)
        inside = slice(*np.searchsorted(sentence, [members[0], members[-1] + 1]))
        cosine = _cosines(sentence[inside] - members[0], word[inside], weight[inside], size)
        nearest = np.sort(cosine, axis=1)[:, -5:]
        groups = class_group[members]
        blocks.append(
            columns(
                [
                    nearest[:, -1],
                    nearest.mean(axis=1),
                    cosine.max(axis=1, initial=0, where=np.tri(size, dtype=np.bool_)),
                    np.append(0, cosine.diagonal(-1)),
                    np.append(cosine.diagonal(1), 0),
                    *(
                        cosine[groups == group].max(axis=0, initial=0)
                        for group in range(len(GROUP_NAMES) - 1)
                    ),
                ],
                size,
            )
        )
    return list(2 * np.vstack(blocks).T)


def _cosines(sentence: Array, word: Array, weight: Array, size: int) -> Array:
    """[size, size] with 0 on the diagonal. Rare words are added by pairs, to keep the product small."""
    word = renumbered(word)[1]
    holders = np.bincount(word)[word]
    is_common = holders > _RARE_HOLDERS
    common, column = renumbered(word[is_common])
    vectors = np.zeros((size, len(common)), np.float32)
    vectors[sentence[is_common], column] = weight[is_common]
    cosine: Array = vectors @ vectors.T
    np.fill_diagonal(cosine, 0)

    rare = np.flatnonzero(~is_common & (holders > 1))
    rare = rare[np.argsort(word[rare])]
    sentence, word, weight = sentence[rare], word[rare], weight[rare].astype(np.float32)
    for gap in range(1, _RARE_HOLDERS):
        first = np.flatnonzero(word[gap:] == word[:-gap])
        one, other, product = sentence[first], sentence[first + gap], weight[first] * weight[first + gap]
        for places in (one * size + other, other * size + one):
            np.add.at(cosine.ravel(), places, product)
    return cosine
