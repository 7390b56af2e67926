"""Lexical features of each sentence: what `fast` reads in place of an encoder's vector."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nestsum.features.layout import CLASS_NAMES, Layout
from nestsum.features.lexicon import PADDING, Lexicon
from nestsum.features.terms import Terms, terms_of
from nestsum.support.arrays import Array, Arrays, columns, log_scaled, run_positions

FEATURE_COUNT = 60
SENTENCE_WORDS = 36
OPENING_WORDS = 3
TITLE_WORDS = 4
_NEIGHBOURHOOD = 600

_CLASS_GROUPS = (
    ("introduction", "background"),
    ("method", "theory"),
    ("result", "case"),
    ("discussion",),
    ("conclusion",),
)
_GROUP_OF_CLASS = np.array(
    [
        next((i for i, group in enumerate(_CLASS_GROUPS) if name in group), len(_CLASS_GROUPS))
        for name in CLASS_NAMES
    ]
)
GROUP_COUNT = len(_CLASS_GROUPS) + 1
_CITATION = re.compile(r"\[ ?[\d,\]]|et al\b|@xcite|, (?:19|20)\d\d[a-z]? ?[);]")


@dataclass(frozen=True)
class Lexical:
    """A document in the light of one lexicon."""

    rows: Array
    """[terms] each term's row in the lexicon."""
    idf: Array
    in_title: Array
    in_headings: Array
    class_group: Array
    """[sentences] a coarse title class, below GROUP_COUNT."""
    inputs: Arrays
    """`features` [sentences, FEATURE_COUNT], and the rows of each sentence's `words` and `title_words`."""


def lexical_features(
    texts: Sequence[str], title: str, terms: Terms, layout: Layout, lexicon: Lexicon
) -> Lexical:
    rows = lexicon.rows_of(terms)
    idf = lexicon.idf[rows]
    headings = terms_of([*layout.titles, *layout.top_titles])
    in_title = terms.counts_in(terms_of([title])) > 0
    in_headings = terms.counts_in(headings) > 0
    class_group = _GROUP_OF_CLASS[layout.title_class]

    features = columns(
        [
            *_positions(layout),
            *_surface(texts, terms.lengths),
            bool(title),
            *_content(terms, idf, in_title, in_headings, class_group),
        ],
        len(terms.lengths),
    )
    title_words = _first_words(headings, lexicon.rows_of(headings), TITLE_WORDS)
    inputs = {
        "features": features,
        "words": _first_words(terms, rows, SENTENCE_WORDS),
        "title_words": np.hstack(
            [title_words[layout.section], title_words[len(layout.titles) + layout.top_section]]
        ),
    }
    return Lexical(rows, idf, in_title, in_headings, class_group, inputs)


def _first_words(terms: Terms, rows: Array, limit: int) -> Array:
    table = np.full((len(terms.lengths), limit), PADDING, np.int32)
    table[np.arange(limit) < terms.lengths[:, None]] = rows[terms.tokens[_token_positions(terms) < limit]]
    return table


def _token_positions(terms: Terms) -> Array:
    return run_positions(np.repeat(np.arange(len(terms.lengths)), terms.lengths))[0]


def _positions(layout: Layout) -> list[Array | float]:
    """The place from both ends of the document, the top-level section, the section and the paragraph."""
    values: list[Array | float] = []
    for parts in (np.zeros_like(layout.section), layout.top_section, layout.section, layout.paragraph):
        position, size = run_positions(parts)
        values += [log_scaled(position), log_scaled(size - 1 - position), (position + 0.5) / size]
    first = np.flatnonzero(np.diff(layout.paragraph, prepend=-1))
    position, size = run_positions(layout.top_section[first])
    return [
        *values,
        log_scaled(position[layout.paragraph], 50),
        log_scaled((size - 1 - position)[layout.paragraph], 50),
        log_scaled(layout.top_section[-1] - layout.top_section, 20),
        log_scaled(len(layout.section)),
        log_scaled(len(first), 200),
        layout.has_headings,
        layout.own_title_class == CLASS_NAMES.index("conclusion"),
    ]


def _surface(texts: Sequence[str], lengths: Array) -> list[Array | float]:
    marks = np.array(
        [
            (
                _CITATION.search(text) is not None,
                '"' in text or "“" in text or "``" in text or text[0] in "`'‘",
                "(" in text,
                "%" in text,
                "=" in text or "<" in text or "$" in text or "@xmath" in text,
                text.rstrip("\"'”’) ").endswith((".", "!", "。")),
                text.endswith(("?", ":")),
                min(text.count(","), 8) / 4,
            )
            for text in texts
        ],
        np.float32,
    )
    return [*marks.T, log_scaled(lengths, 200), np.minimum(lengths, 100) / 30]


def _content(
    terms: Terms, idf: Array, in_title: Array, in_headings: Array, class_group: Array
) -> list[Array | float]:
    count = len(terms.lengths)
    holders = np.bincount(terms.term, minlength=len(terms.keys))
    is_first = np.full(len(terms.keys), count)
    np.minimum.at(is_first, terms.term, terms.sentence)
    is_first = is_first[terms.term] == terms.sentence

    def entries(chosen: Array) -> tuple[Array, Array]:
        return terms.sentence[chosen], terms.term[chosen]

    def mean(sentence: Array, values: Array) -> Array:
        return np.bincount(sentence, values, count) / (np.bincount(sentence, minlength=count) + 1)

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

    place = np.arange(count)
    central = centrality(np.ones(count))
    recurrence = np.log(np.minimum(holders, 50).clip(1))
    return [
        central,
        np.clip((central - central.mean()) / (central.std() + 1e-3), -3, 3) / 2,
        centrality(place < 3),
        centrality(place < count / 8),
        centrality(place >= count * 7 / 8),
        *(centrality(class_group == group) for group in (0, 2, 4)),
        3 * similarity(idf * in_title),
        3 * similarity(idf * in_headings),
        log_scaled(np.bincount(bigram_sentence, in_title[bigram], count)),
        mean(sentence, idf[word]) / 3,
        mean(sentence, recurrence[word] * idf[word]) / 3,
        mean(sentence, holders[word] == 1),
        mean(sentence, terms.is_number[word]) * 3,
        mean(sentence, (is_first & (holders[terms.term] > 1))[is_word] * idf[word]),
        mean(bigram_sentence, recurrence[bigram]),
        mean(bigram_sentence, holders[bigram] > 1),
        mean(bigram_sentence, recurrence[bigram] * idf[bigram]) / 4,
        mean(bigram_sentence, (is_first & (holders[terms.term] > 1))[~is_word]) * 3,
        *_neighbours(sentence, word, weight, class_group),
    ]


def _neighbours(sentence: Array, word: Array, weight: Array, class_group: Array) -> list[Array]:
    """Cosines to the nearest sentences, searched within blocks so that time stays linear."""
    blocks = []
    for members in np.array_split(np.arange(len(class_group)), -(-len(class_group) // _NEIGHBOURHOOD)):
        size = len(members)
        inside = slice(*np.searchsorted(sentence, [members[0], members[-1] + 1]))
        _, column, holders = np.unique(word[inside], return_inverse=True, return_counts=True)
        shared = holders[column] > 1
        column = (np.cumsum(holders > 1) - 1)[column[shared]]
        vectors = np.zeros((size, int((holders > 1).sum())), np.float32)
        vectors[sentence[inside][shared] - members[0], column] = weight[inside][shared]
        cosine = vectors @ vectors.T
        np.fill_diagonal(cosine, 0)
        nearest = np.sort(cosine, axis=1)[:, -5:]
        groups = class_group[members]
        blocks.append(
            columns(
                [
                    nearest[:, -1],
                    nearest.mean(axis=1),
                    np.tril(cosine).max(axis=1),
                    np.append(0, cosine.diagonal(-1)),
                    np.append(cosine.diagonal(1), 0),
                    *(cosine[groups == group].max(axis=0, initial=0) for group in range(len(_CLASS_GROUPS))),
                ],
                size,
            )
        )
    return list(2 * np.vstack(blocks).T)
