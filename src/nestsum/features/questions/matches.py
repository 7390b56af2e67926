"""A query against an index, as the arrays that the ranker reads.

`pairs` [entries, words, 15] says how each of the query's words is met in and around each entry.
`words` [words, 14] describes those words, `entries` [entries, 21] the entries, and `query` [16] the whole.
"""

import re
from collections.abc import Sequence

import numpy as np

from nestsum.features.questions.index import Index, search_words, unit
from nestsum.language.answers import KINDS, kind_asked
from nestsum.language.scripts import is_unspaced
from nestsum.language.words import stop_words
from nestsum.support.arrays import Array, Arrays, best_first, columns

_MOST_WORDS = 40
_CAPITALIZED = re.compile(r"(?<=\s)[A-Z]\w*")
_NEARBY = 0.85 ** np.abs(np.arange(-15, 16))


def match(query: str, index: Index, most: int) -> tuple[Array, Arrays] | None:
    """The `most` likeliest entries, best first by a rough score, and their arrays, if it has any word."""
    spoken = search_words(query)
    if not spoken:
        return None
    stop = stop_words(index.language)
    stems = [index.stem(word) for word in spoken]
    content = [place for place, word in enumerate(spoken) if word not in stop] or range(len(spoken))
    places = list({stems[place]: place for place in content}.values())[:_MOST_WORDS]
    words = [spoken[place] for place in places]
    size = index.size

    all_vectors, all_rarity = index.word_vectors.look_up(spoken)
    vectors, rarity = all_vectors[places], all_rarity[places]
    ids = [index.stems.get(stem, -1) for stem in stems]
    counts, paired, spelled, meant = np.stack(
        [
            _in_each_text(index, word, vector, [-1, *ids, -1][place : place + 3])
            for word, vector, place in zip(words, unit(vectors), places, strict=True)
        ],
        axis=2,
    )
    exact = np.minimum(counts, 1)
    met = np.maximum.reduce([exact, spelled**2, meant**2])
    holders = exact[:size].sum(axis=0)
    idf = np.log1p((size - holders + 0.5) / (holders + 0.5))
    length = index.lengths[:, None] / max(index.lengths.mean(), 1)
    saturated = counts[:size] / (counts[:size] + 1.2 * (0.25 + 0.75 * length))
    nearby = np.stack([np.convolve(own, _NEARBY / 6)[15:-15] for own in met[:size].T], axis=1)
    in_paragraph = np.maximum.reduceat(met[:size], index.paragraph_starts)[index.paragraph]
    bm25, rarer = saturated @ idf, idf / idf.sum()
    strength = np.linalg.norm(vectors, axis=1)

    direction = unit(all_vectors.sum(axis=0))
    cosines = index.vectors @ direction
    cosine, topic = cosines[:size], float(index.topic @ direction)
    # What the query asks beyond the subject of the whole document.
    beyond = index.vectors[:size] @ unit(direction - topic * index.topic)
    covered, covered_around = met[:size] @ rarer, in_paragraph @ rarer
    rough = (
        bm25 / (bm25.max() + 2) + 0.5 * covered + cosine + 0.5 * nearby @ rarer
        + 0.3 * cosines[index.heading] + 0.2 * index.importance
    )  # fmt: skip
    rows = best_first(rough)[:most]

    def shifted(values: Array, by: int) -> Array:
        """The values of the entry that many places on, within a section."""
        others = np.clip(rows + by, 0, size - 1)
        inside = (others == rows + by) & (index.section[others] == index.section[rows])
        return np.asarray((values[others].T * inside).T)

    heading, best_meant = index.heading[rows], meant[:size].max(axis=0)
    pairs = [
        exact[rows], saturated[rows], paired[rows], spelled[rows], meant[rows], meant[rows] - best_meant,
        index.vectors[rows] @ unit(vectors).T,
        shifted(met, -1), shifted(met, 1), np.maximum(shifted(met, -2), shifted(met, -3)),
        in_paragraph[rows], nearby[rows], exact[heading], meant[heading], met[index.title[rows]],
    ]  # fmt: skip
    capitalized = set(search_words(" ".join(_CAPITALIZED.findall(query))))
    about_words: list[Array | float] = [
        idf / 4, idf / np.log(2 * size + 2), rarer, holders > 0, holders / size, best_meant,
        spelled[:size].max(axis=0), rarity, strength, unit(vectors) @ index.topic,
        np.array([word[0].isdigit() for word in words]), np.array([word in capitalized for word in words]),
        np.array(places) / len(spoken), np.array([min(len(word), 12) / 8 for word in words]),
    ]  # fmt: skip
    kind = kind_asked(query)
    shown = index.shows(kind)[rows] if kind else np.zeros(len(rows))
    about_entries: list[Array | float] = [
        bm25[rows] / (bm25.max() + 1e-9), 1 / (1 + np.searchsorted(np.sort(-bm25), -bm25[rows])),
        covered[rows], covered[rows] - covered.max(), covered_around[rows] - covered_around.max(),
        2 * cosine[rows], 3 * (cosine[rows] - cosine.max()), 2 * beyond[rows],
        3 * (beyond[rows] - beyond.max()), 2 * cosines[heading],
        2 * (index.paragraph_vectors @ direction)[index.paragraph[rows]],
        2 * shifted(cosine, -1), 2 * shifted(cosine, 1),
        np.log1p(np.minimum(index.lengths[rows], 120)) / 2 - 1.5, index.importance[rows],
        np.minimum(index.numbers[rows], 8) / 4, index.leans[rows], index.asks[rows],
        np.isin(rows, index.paragraph_starts), shown, (kind is not None) - shown.astype(float),
    ]  # fmt: skip
    about_query = [
        np.log(len(words)) / 2, np.log(min(size, 1000)) / 4, index.is_english,
        len(content) == len(spoken), covered.max(), covered_around.max(), 2 * cosine.max(), 2 * topic,
        rarer @ (holders > 0), *(name == kind for name in KINDS),
    ]  # fmt: skip
    return rows, {
        "pairs": np.stack(pairs, axis=2).astype(np.float32),
        "words": columns(about_words, len(words)),
        "entries": columns(about_entries, len(rows)),
        "query": np.array(about_query, np.float32),
    }


def _in_each_text(index: Index, word: str, direction: Array, stems: Sequence[int]) -> Array:
    """[4, texts] for one word, whose stem is the middle one of `stems`.

    How often it occurs; whether beside a neighbour that it has in the query; and the likeness of the
    closest word by spelling, and by meaning.
    """
    before, own, after = stems
    found = np.flatnonzero(index.token_stems == own)
    if own < 0 and is_unspaced(word):
        # A word that is shorter than the index's runs of characters lies inside them.
        found = np.flatnonzero(np.array([word in known for known in index.words])[index.tokens])
    owners = np.searchsorted(index.starts, found, "right") - 1
    is_paired = (index.token_stems[found - 1] == before) | (index.token_stems[found + 1] == after)
    counts = np.bincount(owners, minlength=len(index.starts))
    # Two numbers that look alike are different facts.
    closest = [
        np.maximum.reduceat(likeness[index.tokens], index.starts) * (not word.isdigit())
        for likeness in (index.spellings.likeness(word), index.word_directions @ direction)
    ]
    paired = np.bincount(owners[is_paired], minlength=len(counts)) > 0
    return np.array([counts, paired, *np.maximum(closest, counts > 0)], np.float32)
