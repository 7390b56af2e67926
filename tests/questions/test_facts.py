"""A study's size, design, endpoint, registration, funding and follow-up: its own sentence, or none."""

import pytest

import nestsum
from nestsum.language.study_facts import fact_asked

INTRODUCTION = """# Walking after surgery

## Introduction

A previous randomised trial enrolled 300 patients and found no benefit [4].
Its primary endpoint was pain, which is hard to measure [4].
The number of operations grows each year.
"""
SIZE = "Between May 2018 and June 2020, 79 patients were enrolled."
DESIGN = "We did an open-label, single-arm, phase 2 trial in six hospitals."
ENDPOINT = "The main outcome was the time until discharge."
REGISTRATION = "The protocol is on record as NCT01234567."
FUNDING = "This work was supported by a grant from the Halden Trust."
FOLLOW_UP = "Median follow-up was 14 months."
TRIAL = f"""{INTRODUCTION}
## Methods

{DESIGN} {ENDPOINT} The primary endpoint was analysed by a log-rank test. {REGISTRATION}

## Results

{SIZE} Of the enrolled patients, 12 patients (15%) were included in the frail subgroup. {FOLLOW_UP}

## Acknowledgements

We thank the nurses. {FUNDING}
"""
ANSWERS = {
    "How many patients were enrolled?": SIZE,
    "sample size": SIZE,
    "What was the study design?": DESIGN,
    "What is the primary endpoint of the trial?": ENDPOINT,
    "Trial registration number": REGISTRATION,
    "Who funded the study?": FUNDING,
    "How long were the patients followed up?": FOLLOW_UP,
}
WORDINGS = {
    SIZE: [
        "Sample size (n)", "No. of patients", "# of subjects", "How large was the study population?",
        "How many participants did they recruit?", "How many patients were randomised in total?",
        "What was the sample size of the STRIDE trial?",
    ],
    DESIGN: ["What design did the study use?", "Is this an RCT?", "Was it randomised?", "Type of trial"],
    ENDPOINT: ["Primary outcome(s)", "What did the trial measure as its main outcome?", "primary end-point"],
    REGISTRATION: ["Is it registered?", "Clinical trial number", "ClinicalTrials.gov ID", "Registration"],
    FUNDING: ["Where did the funding come from?", "Who paid for this research?"],
    FOLLOW_UP: ["follow-up duration", "Length of follow up"],
}  # fmt: skip


@pytest.mark.parametrize(("query", "answer"), ANSWERS.items())
def test_a_trial_gives_its_own_fact(query, answer):
    assert nestsum.summarize(TRIAL, query=query).text == answer


@pytest.mark.parametrize(("answer", "queries"), WORDINGS.items())
def test_a_fact_is_asked_for_in_many_wordings(answer, queries):
    silent = f"{INTRODUCTION}\n## Methods\n\nThe patients walked twice a day during the trial.\n"
    for query in queries:
        assert nestsum.summarize(TRIAL, query=query).text == answer, query
        assert nestsum.summarize(silent, query=query).text == "", query


@pytest.mark.parametrize("query", ANSWERS)
def test_other_studies_and_like_words_are_no_answer(query):
    assert nestsum.summarize(INTRODUCTION, query=query).sentences == ()


@pytest.mark.parametrize(
    "query",
    [
        "How was the sample size chosen?", "How many patients died?", "Was the primary endpoint met?",
        "How were patients randomised?", "How many were lost to follow-up?", "Which patients were enrolled?",
        "What is the size?", "How many?", "What were the secondary outcomes?",
    ],
)  # fmt: skip
def test_a_question_about_a_fact_is_an_ordinary_one(query):
    assert fact_asked(query) is None


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("design", "The design is by Ana Roth."),
        ("registration", "Registration opens at nine."),
        ("How many participants?", "The workshop has room for twelve participants."),
    ],
)
def test_the_same_words_are_an_ordinary_query_outside_a_study(query, answer):
    assert nestsum.summarize(f"{answer} The chair folds flat.", query=query).text == answer


@pytest.mark.parametrize(
    ("query", "sentence", "is_answer"),
    [
        ("How long was follow-up?", "The hives were monitored every week for three years.", True),
        ("How long was follow-up?", "Two keepers were lost to follow-up.", False),
        ("How long was follow-up?", "After 3 months of follow-up, we sent a reminder.", False),
        ("registration number", "The ethics board approved it (registration number 2019-441).", False),
        ("registration number", "It has ethics approval, and is registered as NCT07654321.", True),
    ],
)
def test_a_look_alike_is_not_the_fact(query, sentence, is_answer):
    text = f"## Methods\n\nThe work began in May. {sentence}"
    assert nestsum.summarize(text, query=query).text == sentence * is_answer


@pytest.mark.parametrize(
    ("sentence", "is_size"),
    [
        ("We enrolled 48 classrooms in eight schools.", True),
        ("Forty male rats were randomly divided into four groups.", True),
        ("The study included 36 junctions.", True),
        ("We followed 12 weeks of the course.", False),
        ("The doses of 20 mg were randomly assigned.", False),
    ],
)
def test_a_study_may_count_anything_but_a_measure(sentence, is_size):
    text = f"## Methods\n\nThe work began in May. {sentence}"
    assert nestsum.summarize(text, query="sample size").text == sentence * is_size


def test_a_count_of_some_is_not_the_count_of_all():
    women, clinics = "There were 31 women.", "We recruited 14 clinics."
    text = f"## Methods\n\n{SIZE} {women} {clinics}"
    asked = ("How many women?", "How many clinics were recruited?", "How many schools were enrolled?")
    assert [nestsum.summarize(text, query=query).text for query in asked] == [women, clinics, ""]


def test_a_section_that_is_named_for_the_fact_may_give_it_in_any_form():
    text = f"{INTRODUCTION}\n## Study design\n\nEach ward tried both routines, one after the other.\n"
    assert nestsum.summarize(text, query="study design").text.endswith("one after the other.")


def test_published_trials(shared):
    document = nestsum.read(shared / "files" / "pdf" / "lancet_PMC7844712.pdf")
    assert "79 patients were enrolled" in nestsum.summarize(document, query="sample size").text


def test_a_statement_whose_label_names_the_fact_answers_in_any_form():
    abstract = "## Abstract\n\nBackground: Walking may help.\n\nFunding: The Halden Trust and the county.\n\n"
    interests = "\n## Competing interests\n\nOne author has received grants from a maker of shoes.\n"
    paper = TRIAL.replace(FUNDING, "").replace("## Introduction", f"{abstract}## Introduction") + interests
    assert nestsum.summarize(paper, query="Who funded the study?").text.endswith(
        "Halden Trust and the county."
    )
