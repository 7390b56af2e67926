"""What the features and the selection share about one document, each part computed once."""

from dataclasses import dataclass, field
from functools import cached_property

from nestsum.document import Document
from nestsum.features.layout import Layout, layout_of
from nestsum.features.lexical import Lexical, lexical_features
from nestsum.features.lexicon import Lexicon
from nestsum.features.terms import Terms, terms_of
from nestsum.parsing.discourse.units import Units, units_of


@dataclass(frozen=True)
class Analysis:
    document: Document
    _lexical: dict[Lexicon, Lexical] = field(default_factory=dict, init=False)

    @cached_property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.document.sentences]

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.document)

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self.texts)

    @cached_property
    def units(self) -> Units:
        return units_of(self.document)

    def lexical(self, lexicon: Lexicon) -> Lexical:
        if lexicon not in self._lexical:
            self._lexical[lexicon] = lexical_features(
                self.texts, self.document.title, self.terms, self.layout, lexicon
            )
        return self._lexical[lexicon]
