"""What the features and the selection share about one document, each part computed once."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from nestsum.document import Document
from nestsum.features.layout import Layout, layout_of
from nestsum.features.lexical import Lexical, lexical_features
from nestsum.features.lexicon import Lexicon
from nestsum.features.speech import with_speakers
from nestsum.features.terms import Terms, terms_of
from nestsum.language.identification import language_of
from nestsum.language.words import count_words
from nestsum.parsing.discourse.units import Units, units_of
from nestsum.support.arrays import Array


@dataclass(frozen=True)
class Analysis:
    document: Document
    _lexical: dict[Lexicon, Lexical] = field(default_factory=dict, init=False)

    @cached_property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.document.sentences]

    @cached_property
    def word_counts(self) -> Array:
        """[sentences] as a reader counts them, and a budget."""
        return np.fromiter(map(count_words, self.texts), np.int64, len(self.texts))

    @cached_property
    def language(self) -> str:
        return language_of(self.document)

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.document, self.language)

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self.texts, self.language)

    @cached_property
    def units(self) -> Units:
        return units_of(self.document)

    @property
    def spoken(self) -> "Analysis":
        """The same sentences, with the "Name: " that opens each turn moved to their `speaker`."""
        return self._spoken or self

    def as_read(self, lexicon: Lexicon | None) -> "Analysis":
        """The same sentences as a model reads them. One with no lexicon by language takes all for English."""
        return self.spoken if lexicon and lexicon.by_language else self._in_english or self

    def lexical(self, lexicon: Lexicon) -> Lexical:
        if lexicon not in self._lexical:
            read = self.as_read(lexicon)
            self._lexical[lexicon] = (
                lexical_features(self.document, self.language, self.terms, self.layout, lexicon)
                if read is self
                else read.lexical(lexicon)
            )
        return self._lexical[lexicon]

    # None stands for the analysis itself, which would make a cycle that keeps a book in memory.
    @cached_property
    def _spoken(self) -> "Analysis | None":
        document = with_speakers(self.document)
        return None if document is self.document else Analysis(replace(document, language=self.language))

    @cached_property
    def _in_english(self) -> "Analysis | None":
        is_english = self.language in ("", "en")
        return None if is_english else Analysis(replace(self.document, language="en"))
