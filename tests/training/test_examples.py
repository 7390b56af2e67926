import json
from dataclasses import replace

import msgspec
import numpy as np
import pytest

from nestsum import InputError
from nestsum.features.lexicon import Lexicon
from nestsum.model.folder import LEXICON, SHIPPED
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.data.examples import Split
from nestsum.training.data.preparing import Source
from nestsum.training.presets import load_config
from nestsum.training.progress import Silent
from nestsum.training.recipes import scorer_recipe

SECTIONS = [
    {"title": "Aim", "paragraphs": ["We sowed barley in March. The field was wet."]},
    {"title": "Results", "paragraphs": ["The barley doubled its yield. Rye did not."]},
]


def corpus_of(path, *records):
    path.write_text("".join(json.dumps({"sections": SECTIONS} | record) + "\n" for record in records))
    return Corpus(path)


@pytest.mark.parametrize(
    ("record", "target"),
    [
        ({"summary": ["Barley doubled."], "abstract": ["Our own words."]}, "Barley doubled."),
        ({"abstract": ["Our own words."]}, "Our own words."),
    ],
)
def test_a_model_learns_from_documents_without_their_abstract_and_reference(tmp_path, record, target):
    seen = []

    def make(analysis, reference):
        seen.append((analysis.document, reference.sentences))
        return [{"mask": np.ones(1, np.bool_)}]

    split = Split([corpus_of(tmp_path / "one.jsonl", record)], copies=True)
    split.examples(Source([make], str(tmp_path)), Silent())
    assert len(seen) == 2
    for document, reference in seen:
        assert (document.abstract, document.reference, document.asides) == ((), (), ())
        assert reference == [target]


def test_cached_examples_follow_the_names_of_the_features(tmp_path):
    def features(*names):
        config = load_config("fast", [f"lexical.features={msgspec.json.encode(names).decode()}"])
        recipe = scorer_recipe(config, Lexicon.load(SHIPPED / "fast" / LEXICON), SHIPPED / "fast", "cpu")
        return split.examples(recipe.source, Silent())[0]["features"]

    split = Split([corpus_of(tmp_path / "one.jsonl", {"summary": ["Barley doubled."]})])
    first, swapped = features("length", "through_document"), features("through_document", "length")
    assert first[:, 1].tolist() == [0.125, 0.375, 0.625, 0.875]
    assert (swapped == first[:, ::-1]).all()


def labels_of(corpus):
    config = load_config("fast", ["labels.marked=0.25"])
    recipe = scorer_recipe(config, Lexicon.load(SHIPPED / "fast" / LEXICON), SHIPPED / "fast", "cpu")
    examples = Split([corpus]).examples(recipe.source, Silent())
    return [examples[index]["labels"].tolist() for index in range(len(examples))]


def test_marked_sentences_label_a_record_with_no_summary(tmp_path):
    assert labels_of(corpus_of(tmp_path / "marked.jsonl", {"key": [0, 2]})) == [[0.25, 0, 0.25, 0]]
    with pytest.raises(InputError, match=r'jsonl:1 has no summary .* nor a "key"'):
        labels_of(corpus_of(tmp_path / "wrong.jsonl", {"key": [4]}))


def test_an_epoch_repeats_a_small_corpus(tmp_path):
    corpus = corpus_of(tmp_path / "small.jsonl", {"key": [0]}, {"key": [1]})
    assert labels_of(replace(corpus, weight=3)) == labels_of(corpus) * 3
    assert labels_of(replace(corpus, weight=0.5)) == labels_of(corpus)[:1]
