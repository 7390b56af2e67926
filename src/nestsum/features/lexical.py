"""Lexical features of each sentence: what `fast` reads in place of an encoder's vector."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nestsum.document import Document
from nestsum.features.columns import Columns, Named
from nestsum.features.content import content_columns, context_columns
from nestsum.features.cues import cue_columns, is_stop_term
from nestsum.features.form import position_columns, surface_columns
from nestsum.features.layout import Layout
from nestsum.features.lexicon import PADDING, Lexicon
from nestsum.features.speech import speech_columns
from nestsum.features.terms import Terms, terms_of
from nestsum.support.arrays import Array, run_positions

SENTENCE_WORDS = 36
OPENING_WORDS = 3
TITLE_WORDS = 4
_STOP_WORD_IDF = 0.3


@dataclass(frozen=True)
class Lexical:
    """A document in the light of one lexicon."""

    terms: Terms
    layout: Layout
    rows: Array
    """[terms] each term's row in the lexicon."""
    idf: Array
    in_title: Array
    in_headings: Array
    words: Array
    """[sentences, SENTENCE_WORDS] the rows of each sentence's first words."""
    title_words: Array
    """[sentences, 2 * TITLE_WORDS] those of its section's title, then of its top-level section's."""
    features: Columns
    """One row for each sentence."""


def lexical_features(
    document: Document, language: str, terms: Terms, layout: Layout, lexicon: Lexicon
) -> Lexical:
    title, texts = document.title, [sentence.text for sentence in document.sentences]
    rows = lexicon.rows_of(terms)
    idf = lexicon.idf[rows]
    is_english = language in ("", "en")
    if not is_english:  # The lexicon may know nothing of the language.
        idf = np.where(is_stop_term(terms, language), np.minimum(idf, _STOP_WORD_IDF), idf)
    headings = terms_of([*layout.titles, *layout.top_titles], language)
    in_title = terms.counts_in(terms_of([title], language)) > 0
    in_headings = terms.counts_in(headings) > 0

    def groups() -> Iterator[Named]:
        yield position_columns(layout)
        yield surface_columns(texts, terms.lengths)
        yield {"has_title": bool(title)}
        yield content_columns(terms, idf, in_title, in_headings, layout.class_group)
        yield speech_columns(document.sentences, terms.lengths)
        yield cue_columns(terms, language)
        yield context_columns(terms, idf, in_title, rows)
        yield {"is_english": is_english}

    titles = first_words(headings, lexicon.rows_of(headings), TITLE_WORDS)
    return Lexical(
        terms=terms,
        layout=layout,
        rows=rows,
        idf=idf,
        in_title=in_title,
        in_headings=in_headings,
        words=first_words(terms, rows, SENTENCE_WORDS),
        title_words=np.hstack([titles[layout.section], titles[len(layout.titles) + layout.top_section]]),
        features=Columns(groups(), len(texts)),
    )


def first_words(terms: Terms, rows: Array, limit: int) -> Array:
    table = np.full((len(terms.lengths), limit), PADDING, np.int32)
    table[np.arange(limit) < terms.lengths[:, None]] = rows[terms.tokens[_token_positions(terms) < limit]]
    return table


def _token_positions(terms: Terms) -> Array:
    return run_positions(np.repeat(np.arange(len(terms.lengths)), terms.lengths))[0]
