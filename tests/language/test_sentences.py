import pytest
from hypothesis import given
from hypothesis import strategies as st

from nestsum.language.sentences import split_sentences
from nestsum.reading.assembly.splitting import split_units

# A bar stands wherever one sentence ends and the next begins.
CASES = {
    "titles and Latin": "Prof. Adeyemi et al. (2019) sowed beans, i.e. runners, at ca. 3 cm. |Most grew.",
    "figure": "The curve flattens (Fig. 4). |Eq. 2 explains why, as does Fig. S3 in Sec. IV of the notes.",
    "unit": "The jars stood for 20 min. |Crystals formed after 3 h. |Nobody stirred them.",
    "initials": "A letter from J. R. Hale came. |It praised vitamin D. |Doctors agreed.",
    "acronym": "The U.S. Navy left at 6 a.m. |Then it returned to the U.S. |The port was shut.",
    "species in capitals": "Oil of T. vulgaris is cheap. |We found that T. Vulgaris slowed the mould.",
    "species": "We grew E. coli and S. aureus. |Both thrived.",
    "term in lower case": "The gene was silenced. |mRNA levels fell. |p53 rose.",
    "numbers": "It cost $4.50. |Sales rose by 2.5. |2021 was better.",
    "word that is also an abbreviation": "She said no. |Lot no. 7 was sold.",
    "bracketed citation": "Bees dance.[3][4] |Ants do not [5]. |Wasps might.[citation needed] |Moths fly.",
    "raised citation": "Salt corrodes.12,14 |Oil protects.³ |Paint helps. 7 |The rest is luck.",
    "aside": "We used a kit (made in St. Louis, Mo. Lot 4) for this. |It worked.",
    "pointer after the stop": "Yields fell. (Fig 3B). |We sowed Vicia faba (L.) Moench instead.",
    "gloss after a name": "We grew Olea europaea Mill. (olive) in pots. |(Some died.) |The rest bore fruit.",
    "missing space after a citation": "Olives grow slowly [3].|The figs were faster [4–6].|We ate both.",
    "quotation": '"Go home." |She went. |"Why now?" Marta asked. |"Never!" he cried.',
    "ellipsis": "He waited... and waited. |It was late… |Nobody came.",
    "list": "Do this: 1. Open the tap. |2. Fill the can.",
    "bullets": "Bring boots |• Bring a hat",
    "missing space": "The tide turned before dusk.|Fishermen hauled the nets in.|Few fish were left.",
    "dotted names": "Call sys.exit or use pathlib.Path to open notes.txt from example.org today.",
    "lower case throughout": "we missed the bus. |it was raining. |so we walked.",
    "German": "Das Dach kostet ca. 9 Euro. |»Wir feiern am 1. Juni.« |Es stammt aus dem 18. Jahrhundert.",
    "French": "Il pleut. |« Nous restons ici. » |Est-ce grave ? |Non.",
    "Russian": "Пришёл А. П. Чехов. |Все молчали.",
    "Chinese": "今天下雨。|她说：“带上伞。”|我们走吧！|“好的。”",
    "Japanese": "「寒いですか？」と母が聞いた。|気温は3.5度です。",
    "Hindi": "आज बारिश हुई। |डॉ. वर्मा घर पर रहे। |कल धूप होगी।",
    "Arabic": "هل وصل القطار؟ |نعم وصل.",
}


@pytest.mark.parametrize("marked", CASES.values(), ids=CASES)
def test_boundaries(marked):
    text = marked.replace("|", "")
    assert [text[start:end] for start, end in split_sentences(text)] == [s.strip() for s in marked.split("|")]


PIECES = [*'.!?…。"»)(•, \n', "Dr", "The", "word", "[1]", "3", "et al", "水", " and so on" * 20, "x" * 170]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=60).map("".join)))
def test_units_are_trimmed_in_order_and_lose_nothing(text):
    spans, _ = split_units(text)
    units = [text[start:end] for start, end in spans]
    assert all(unit and unit == unit.strip() for unit in units)
    assert "".join("".join(units).split()) == "".join(text.split())


def test_a_run_without_punctuation_is_cut_before_conjunctions():
    text = "we carried the ladder round to the back of the old barn and then we climbed up " * 9
    spans, was_cut = split_units(text)
    assert was_cut
    assert len(spans) > 3
    assert all(text[start:end].startswith("and then") for start, end in spans[1:])


def test_a_long_sentence_with_commas_stays_whole():
    text = "The inventory lists " + "one more crate of assorted nails, " * 30 + "and a hammer."
    assert split_units(text) == ([(0, len(text))], False)
