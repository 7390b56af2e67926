"""The coverage network's inputs: the best-scored sentences, and each term that they hold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nestsum.encoders.sentence_encoder import SentenceStates
from nestsum.features.analysis import Analysis
from nestsum.features.columns import Columns
from nestsum.features.lexical import OPENING_WORDS
from nestsum.features.lexicon import PADDING, Lexicon
from nestsum.features.pool_columns import member_columns, term_columns
from nestsum.features.pool_states import pool_states
from nestsum.language.dependence import leans_on_previous
from nestsum.settings import CoverageConfig, LexicalConfig
from nestsum.support.arrays import Array, Arrays, best_first, renumbered

THRESHOLDS = (1, 2, 3, 5, 8, 13, 21)
"""For each term, the network gives the chance that the summary holds it at least this many times."""


@dataclass(frozen=True)
class Pool:
    sentences: Array
    """The members' indices in the document, in reading order."""
    terms: Array
    """The indices, among the document's terms, of those that a member holds."""
    counts: Array
    """[terms, members]"""
    inputs: Arrays


@dataclass(frozen=True)
class Pooler:
    config: CoverageConfig
    lexical: LexicalConfig
    lexicon: Lexicon
    encoder: SentenceStates | None = None

    def pool(self, analysis: Analysis, scores: Array, extra: Sequence[int] = ()) -> Pool:
        """The best-scored sentences and `extra`, with the antecedents of those that lean on one."""
        analysis = analysis.as_read(self.lexicon)
        texts, language = analysis.texts, analysis.language
        best = {*best_first(scores)[: self.config.pool].tolist(), *extra}
        antecedents = {index - 1 for index in best if index and leans_on_previous(texts[index], language)}
        pool = self._pool_of(analysis, scores, np.array(sorted(best | antecedents)))
        if self.encoder:
            pool.inputs.update(pool_states(self.encoder, analysis, pool.sentences, pool.terms))
        return pool

    def _pool_of(self, analysis: Analysis, scores: Array, members: Array) -> Pool:
        lexical, layout = analysis.lexical(self.lexicon), analysis.layout
        terms = lexical.terms
        place = np.full(len(scores), -1)
        place[members] = np.arange(len(members))
        held = place[terms.sentence] >= 0
        pool_terms, row = renumbered(terms.term[held])
        counts = np.zeros((len(pool_terms), len(members)), np.int32)
        counts[row, place[terms.sentence[held]]] = terms.count[held]

        ranks = np.empty(len(scores), np.int64)
        ranks[best_first(scores)] = np.arange(len(scores))
        of_members = Columns(member_columns(lexical, scores, ranks, members), len(members))
        of_terms = Columns(term_columns(lexical, scores, ranks, pool_terms), len(pool_terms))
        of_sentences = lexical.features.table(self.lexical.features)[members]
        own_row = np.where(pool_terms < terms.word_count, PADDING, lexical.rows[pool_terms])
        inputs = {
            "mask": np.ones(len(members), np.bool_),
            "features": np.hstack([of_sentences, of_members.table(self.config.features)]),
            "title_class": layout.title_class[members].astype(np.int32),
            "opening_words": lexical.words[members, :OPENING_WORDS],
            "term_features": of_terms.table(self.config.term_features),
            "term_words": lexical.rows[terms.parts[pool_terms]].astype(np.int32),
            "term_bigram": own_row.astype(np.int32),
            "holds": counts > 0,
        }
        return Pool(members, pool_terms, counts, inputs)
