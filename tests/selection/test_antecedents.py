"""A sentence that cannot be read alone comes with the one that it needs, or not at all."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import document_of

import nestsum
from nestsum.features.analysis import Analysis
from nestsum.language.dependence import is_invitation, needs_previous
from nestsum.selection.antecedents import needs_of, with_antecedents


@pytest.mark.parametrize(
    "sentence",
    [
        "They left the nest in June.",
        "This drug is cheap.",
        "It is a help to growers.",
        "Comparison with that trial is hard.",
        "However, these birds never came back.",
        "The increase in this variable was larger in the north.",
        "In dry years, the yield of that plot fell by half.",
        "Growers preferred the latter for its price.",
        "In particular, it favours tall varieties.",
        "More importantly, they flower a month sooner.",
        "In contrast to these plots, the terraces stayed wet.",
    ],
)
def test_a_pointer_needs_the_sentence_before(sentence):
    assert needs_previous(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "However, swifts never came back to the tower.",
        "This randomised, double-blind trial compared two salves.",
        "These results suggest that frost kills young buds.",
        "It is likely that the weir stopped the eels.",
        "The bridge will close this spring.",
        "This RFC adds a header.",
        "Rust spread through the barley, and this disease has no cure.",
        "Second, the sample was small.",
        "We found that frost kills young buds.",
    ],
)
def test_other_openings_and_pointers_do_not(sentence):
    assert not needs_previous(sentence)


def test_items_need_their_lead_in_and_an_answer_its_question():
    paragraphs = [
        "Walkers may not enter the reserve if they have:",
        "a dog without a lead;",
        "a bicycle or a horse;",
        "no permit from the warden.",
        "The warden lives at the mill. She sells permits.",
        "Is there a car park? No, the lane is too narrow.",
    ]
    assert needs_of(Analysis(document_of(("Rules", 1, paragraphs)))) == {1: 0, 2: 0, 3: 0, 5: 4, 7: 6}


@given(st.permutations(range(9)), st.dictionaries(st.integers(1, 8), st.integers(1, 3)))
def test_no_sentence_is_ranked_before_what_it_needs(order, distances):
    needs = {index: max(0, index - distance) for index, distance in distances.items()}
    ranked = with_antecedents(order, needs, ())
    assert sorted(ranked) == list(range(9))
    assert all(ranked.index(needs[index]) < ranked.index(index) for index in needs)


FERRY = [
    "The island ferry will stop running in January while its hull is repaired.",
    "Islanders may travel free on the mail boat if they meet these conditions:",
    "they live on the island and hold a ferry season ticket;",
    "they book the mail boat by noon on the day before.",
    "The ferry company has set a daily limit on freight.",
    "This limit on ferry freight will raise the price of food on the island.",
    "Will the island school close during the ferry repair?",
    "No, teachers will stay on the island until the ferry returns.",
]
FERRY_NEEDS = {2: 1, 3: 1, 5: 4, 7: 6}


@pytest.mark.parametrize(
    "budget", [{}, *({"sentences": n} for n in range(1, 8)), *({"words": n} for n in range(14, 90, 6))]
)
def test_under_any_budget_a_summary_has_what_its_sentences_need(budget):
    chosen = {
        sentence.index for sentence in nestsum.summarize(document_of(("", 1, FERRY)), **budget).sentences
    }
    assert chosen
    assert {FERRY_NEEDS[index] for index in chosen & FERRY_NEEDS.keys()} <= chosen


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(
    "line",
    [
        "Click here to subscribe.",
        "Sign up for our newsletter to get more stories.",
        "Here's how the library will work.",
        "Read the full library plan for more on the council's work.",
    ],
)
def test_a_short_text_does_not_come_back_whole(line, place):
    sentences = ["The council approved the new library.", "Work on the library starts in May."]
    sentences.insert(place, line)
    summary = nestsum.summarize(" ".join(sentences))
    assert summary.sentences
    assert line not in summary.text
    assert line not in nestsum.summarize(" ".join(sentences), sentences=2).text


@pytest.mark.parametrize("line", ["©2031 The Library Gazette.", "Copyright © 2031 The Library Gazette."])
def test_a_notice_of_copyright_is_the_sites_voice_too(line):
    assert is_invitation(line)


@pytest.mark.parametrize(
    "sentence",
    [
        "Few readers subscribe to the paper now.",
        "Here is why the council chose the old mill over the two sites by the river.",
        "Children who read on paper learn more.",
    ],
)
def test_a_sentence_with_a_subject_of_its_own_is_no_invitation(sentence):
    assert not is_invitation(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "In contrast to wheat, barley grew well on the terraces.",
        "Instead of a survey, the council held three open meetings.",
        "Surprisingly, barley grew well on the terraces.",
        "Eventually, however, the council sold the mill.",
        "Importantly, it is clear that barley needs less water.",
    ],
)
def test_an_opening_that_names_nothing_earlier_needs_no_sentence(sentence):
    assert not needs_previous(sentence)


def test_the_rest_of_an_interrupted_sentence_needs_its_start_and_not_the_interruption():
    turns = [
        "We should buy the larger pump.",
        "OK.",
        "because the small one cannot fill the tank.",
        "mRNA is cheap.",
        "The tank is new.",
    ]
    assert needs_of(Analysis(nestsum.Document.from_sentences(turns))) == {2: 0}


def test_a_name_or_a_greeting_is_not_chosen_for_itself():
    lines = [
        "Allotment holders!",
        "The allotment water supply will be turned off from November until March.",
        "Allotment rents rise by four pounds in January, and are due by the end of that month.",
        "(See the allotment rents and the water supply on the board.)",
        "The spring plant sale is on the first Saturday of May.",
        "Who wants allotment water?",
        "Allotment regards,",
        "Allotment Committee",
    ]
    for budget in ({}, {"sentences": 2}, {"words": 36}):
        chosen = nestsum.summarize(document_of(("", 1, lines)), **budget).sentences
        assert {sentence.index for sentence in chosen} <= {1, 2, 4}


def test_a_summary_of_its_own_length_does_not_end_with_a_lead_in():
    summary = nestsum.summarize(
        "This is a note on the spring fair for new helpers.\n\n"
        "Main points:\n\n- Tents go up on Friday\n- Bring gloves"
    )
    assert summary.sentences
    assert not summary.text.endswith(":")


def test_a_pointer_passes_over_several_listeners():
    turns = ["We have four new paints for the case.", "Right.", "Okay.", "Mm.", "These are all matt."]
    assert needs_of(Analysis(document_of(("", 1, turns)))) == {4: 0}
