"""The features of transcripts, of cues, and of languages other than English."""

from dataclasses import replace

import numpy as np
import pytest

from nestsum.document import Document, Section, Sentence
from nestsum.features.analysis import Analysis
from nestsum.features.cues import CUES
from nestsum.features.layout import CLASS_NAMES
from nestsum.features.lexicon import count_lexicon
from nestsum.features.terms import terms_of
from nestsum.training.presets import load_config

TURNS = [
    ("Ann", ["Um, hello there.", "When do we ship the pump?"]),
    ("Bob Ray", ["We agreed on Friday.", "The seal must hold.", "It leaks today."]),
    ("Ann", ["I'll order another seal."]),
    ("Bob Ray", ["Good."]),
]


def lexicon(*, by_language=True):
    terms = terms_of(["We ship the pump on Friday."])
    return count_lexicon([("en", terms)] * 3, words=9, bigrams=9, by_language=by_language)


def document_of(turns, *, in_text):
    paragraphs, index = [], 0
    for name, texts in turns:
        said = [f"{name}: {texts[0]}", *texts[1:]] if in_text else texts
        speaker = None if in_text else name
        paragraphs.append(
            tuple(Sentence(index + n, text, 0, 0, speaker=speaker) for n, text in enumerate(said))
        )
        index += len(said)
    return Document(text="", sections=(Section("", 1, (), tuple(paragraphs)),), language="en")


def column(document, name):
    return Analysis(document).lexical(lexicon()).features.table([name])[:, 0].tolist()


def test_named_paragraphs_give_the_features_of_a_transcript():
    names = load_config("fast").lexical.features
    named, spoken = (Analysis(document_of(TURNS, in_text=flag)).lexical(lexicon()) for flag in (True, False))
    assert np.array_equal(named.features.table(names), spoken.features.table(names))
    assert np.array_equal(named.words, spoken.words)


def test_turns():
    document = document_of(TURNS, in_text=True)
    assert column(document, "is_first_speaker") == [1, 1, 0, 0, 0, 1, 0]
    assert column(document, "answers_question") == [0, 0, 1, 1, 0, 0, 0]
    assert column(document, "speaker_share")[0] == pytest.approx(2 * 14 / 26)


def test_the_labels_of_a_form_are_not_speakers():
    fields = [(label, ["Ask at the desk."]) for label in ("Hours", "Fees", "Parking", "Pets")]
    analysis = Analysis(document_of(fields, in_text=True))
    assert analysis.spoken is analysis
    assert column(analysis.document, "has_speakers") == [0] * 4


def test_cues():
    document = document_of(TURNS, in_text=False)
    found = {name: np.flatnonzero(column(document, name)).tolist() for name in CUES}
    assert found == {
        "filler": [0],
        "decision": [2],
        "requirement": [3],
        "commitment": [5],
        "holding": [],
        "purpose": [],
    }


def german():
    document = Document.from_sentences(["Die Brücken sind alt.", "Eine Brücke muss weg."])
    section = replace(document.sections[0], title="Ergebnisse")
    return Analysis(replace(document, sections=(section,), language="de"))


def test_a_document_is_read_by_its_own_language():
    lexical = german().lexical(lexicon())
    die, bridges, _, old, _, bridge, *_ = lexical.terms.tokens
    assert bridges == bridge
    assert lexical.idf[die] < lexical.idf[old]
    assert CLASS_NAMES[lexical.layout.title_class[0]] == "result"
    assert lexical.features.table(["requirement", "is_english"]).tolist() == [[0, 0], [1, 0]]


def test_a_lexicon_that_is_not_by_language_reads_all_as_english_prose():
    lexical = german().lexical(lexicon(by_language=False))
    assert lexical.terms.word_count == 8
    assert CLASS_NAMES[lexical.layout.title_class[0]] == "other"
    named = Analysis(document_of(TURNS, in_text=True)).lexical(lexicon(by_language=False))
    assert named.terms.lengths[0] == 4


def test_a_word_is_as_rare_as_it_is_in_its_own_language():
    english, french = terms_of(["pump seal"]), terms_of(["pompe"], "fr")
    documents = [("en", english)] * 900 + [("fr", french)] * 300
    counted = count_lexicon(documents, words=9, bigrams=9, by_language=True)
    assert counted.idf[counted.rows_of(french)] == pytest.approx([np.log(301 / 300)])
