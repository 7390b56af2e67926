import pytest
from hypothesis import given
from hypothesis import strategies as st

from nestsum.language.ends import ends_in_abbreviation, is_stopped
from nestsum.language.words import WORD, count_words, split_words


@pytest.mark.parametrize(
    "text", ["It rose.", "It rose.[3]", "It rose. [3, 4]", "It rose.12", "“Did it?”", "花开了。」", "फूल खिले।"]
)
def test_a_sentence_ends(text):
    assert is_stopped(text)


@pytest.mark.parametrize("text", ["It rose", "It rose by 3.5", "see Fig. 3", "Ames et al. 2019", "It rose:"])
def test_a_sentence_does_not_end(text):
    assert not is_stopped(text)


def test_an_abbreviation_leads_on():
    assert all(map(ends_in_abbreviation, ["ask Dr.", "(e.g.", "see Fig.", "Äpfel bzw."]))
    assert not any(map(ends_in_abbreviation, ["a ripe fig.", "in 5 ms.", ""]))


@pytest.mark.parametrize(
    ("text", "count"), [("Buds died, twice.", 3), ("Сад замёрз.", 2), ("果园结霜 twice", 5), ("ดอกไม้บาน", 3)]
)
def test_words_are_counted(text, count):
    assert count_words(text) == count


@given(st.text(st.sampled_from("aZ9_ .'’–\xa0\x1féİΣß果园ดอหि\ud800") | st.characters()))
def test_the_quick_split_gives_the_words_that_trained_models_know(text):
    assert split_words(text) == WORD.findall(text.lower())
