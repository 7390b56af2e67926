"""Roles and balanced selection, with the shipped models, on papers of our own."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from command_line import run
from samples import document_of

import nestsum

ROOFS_PATH = Path(__file__).parents[2] / "examples" / "trials" / "cool-roofs.md"
ROOFS = nestsum.read(ROOFS_PATH)
SALVE_SECTIONS = [
    (
        "Introduction",
        1,
        [
            "Hand eczema keeps many bakers from their work. Steroid creams thin the skin when used for long. "
            "In an earlier trial, Roe et al. found that a honey salve healed 90% of nurses [3]. "
            "We aimed to assess whether an oat salve heals hand eczema in bakers."
        ],
    ),
    (
        "Methods",
        1,
        [
            "This was a randomised, double-blind trial in eleven bakeries. "
            "The salve was made in one pharmacy and stored at 4 °C. "
            "A nurse photographed both hands at each visit. "
            "The primary outcome was healing of the eczema at twelve weeks.",
            "Groups were compared with the chi-squared test. The analysis was by intention to treat.",
        ],
    ),
    (
        "Results",
        1,
        [
            "A total of 212 bakers were enrolled and randomly assigned. Their mean age was 38 years.",
            "At twelve weeks the eczema had healed in 64% of the oat group and 41% of the placebo group "
            "(p = 0.002). In a subgroup of 19 apprentices, healing reached 89%. "
            "Itch scores fell by 2.6 points with the oat salve and by 1.1 with placebo (p = 0.01). "
            "Sleep improved by 35 minutes a night with the oat salve compared with placebo (p = 0.03).",
        ],
    ),
    (
        "Discussion",
        1,
        [
            "Oats calm the skin [7]. Vale et al. reported healing in 55% of florists [8].",
            "Our study has several limitations. "
            "The main limitation is that follow-up was too short to see relapses.",
            "In conclusion, an oat salve is an effective treatment for hand eczema in bakers.",
        ],
    ),
]
SALVE = document_of(*SALVE_SECTIONS, title="An oat salve for bakers' hand eczema: a randomised trial")


def chosen(document, **options):
    return {sentence.text: sentence.role for sentence in nestsum.summarize(document, **options).sentences}


@pytest.mark.parametrize("model", ["fast", "best"])
def test_three_sentences_are_the_aim_the_main_finding_and_the_conclusion(model):
    found = chosen(SALVE, model=model, sentences=3)
    assert list(found.values()) == ["aim", "finding", "conclusion"]
    assert "64% of the oat group" in list(found)[1]


def test_a_longer_summary_adds_the_design_and_a_limitation_but_no_one_elses_result():
    found = chosen(SALVE, sentences=7)
    assert {"method", "limitation"} <= set(found.values())
    assert not any("et al." in text or "apprentices" in text or "pharmacy" in text for text in found)


def test_other_peoples_results_have_no_role():
    cited = [one for one in nestsum.summarize(SALVE).all_sentences if "et al." in one.text]
    assert [one.role for one in cited] == [None, None]


@pytest.mark.parametrize(
    "sentence",
    [
        "Roe (2011) show that the oat salve has a significantly shorter time to healing.",
        "Healing with both salves was compared by Roe et al, and the oat salve was more effective.",
    ],
)
def test_other_peoples_results_have_no_role_among_the_authors_own(sentence):
    title, level, (first, second) = SALVE_SECTIONS[2]
    results = (title, level, [first, f"{second} {sentence}"])
    summary = nestsum.summarize(document_of(*SALVE_SECTIONS[:2], results, SALVE_SECTIONS[3]))
    assert [(one.role, one.selected) for one in summary.all_sentences if one.text == sentence] == [
        (None, False)
    ]


def test_the_aim_of_a_review_is_its_own():
    goal = "The main aim of treatment is to assess whether the skin of the hands heals within twelve weeks."
    own = "This review aims to summarize the salves that have been tried for hand eczema."
    others = [
        "Roe et al. found that a honey salve healed 90% of nurses [3]. Oats calm the skin [7]. "
        "Vale et al. reported healing in 55% of florists [8]. Steroid creams thin the skin [2]."
    ]
    review = document_of(
        ("Introduction", 1, [f"Hand eczema keeps many bakers from their work [1]. {goal} {own}"]),
        ("Salves", 1, others),
        (
            "Conclusion",
            1,
            ["In conclusion, the evidence suggests that salves may help, and trials are needed."],
        ),
        title="Salves for hand eczema: a review",
    )
    assert chosen(review, role="aim", sentences=3) == {own: "aim"}


def test_a_signpost_is_no_conclusion():
    signpost = "In conclusion, we briefly discuss why an oat salve is an effective treatment."
    document = document_of(*SALVE_SECTIONS, ("Conclusion", 1, [signpost]))
    assert list(chosen(document, role="conclusion", sentences=5)) == [SALVE_SECTIONS[3][2][2]]


def test_a_closing_section_has_the_conclusion_even_if_it_is_worded_as_a_finding():
    closing = "The oat salve healed significantly more bakers than placebo did (64% against 41%, p = 0.002)."
    title, level, paragraphs = SALVE_SECTIONS[3]
    document = document_of(*SALVE_SECTIONS[:3], (title, level, paragraphs[:2]), ("Conclusions", 1, [closing]))
    assert chosen(document, role="conclusion", sentences=1) == {closing: "conclusion"}


def test_the_abstract_guides_the_choice_and_the_reference_does_not():
    about_itch = (("We tested an oat salve.", "Itch scores fell by 2.6 points, against 1.1 with placebo."),)
    plain = nestsum.summarize(SALVE, sentences=4)
    assert "Itch" not in plain.text
    assert "Itch" in nestsum.summarize(replace(SALVE, abstract=about_itch), sentences=4).text
    with_reference = nestsum.summarize(replace(SALVE, reference=about_itch), sentences=4)
    assert with_reference.all_sentences == plain.all_sentences


def test_a_protocol_has_no_finding():
    plan = [
        "Bakers will be recruited in eleven towns. Each will be randomly assigned to a salve or a placebo. "
        "A nurse will photograph both hands. Groups will be compared with the chi-squared test."
    ]
    earlier = ["In our pilot study, the oat salve healed 70% of the bakers and placebo 40% (p = 0.04)."]
    protocol = document_of(SALVE_SECTIONS[0], ("Methods", 1, plan), ("Discussion", 1, earlier))
    summary = nestsum.summarize(protocol, sentences=2)
    assert "finding" not in {sentence.role for sentence in summary.all_sentences}
    assert "We aimed" in summary.text
    assert "pilot" not in summary.text


@pytest.mark.parametrize("options", [{}, {"sentences": 1}, {"words": 25}, {"model": "lead"}])
def test_a_role_gives_only_such_sentences(options):
    assert chosen(SALVE, role="limitation", **options) == {
        SALVE_SECTIONS[3][2][1].split(". ")[1]: "limitation"
    }


def test_roles_take_turns_and_apply_to_merges_sections_and_queries():
    assert sorted(chosen(SALVE, role=["aim", "finding"], sentences=2).values()) == ["aim", "finding"]
    merged = nestsum.Summarizer().merge([SALVE, ROOFS], role="aim")
    assert [(one.source, one.role) for one in merged.sentences] == [(SALVE.id, "aim"), (ROOFS.id, "aim")]
    assert set(chosen(SALVE, role="finding", per_section=True).values()) == {"finding"}
    assert list(chosen(SALVE, role="finding", query="itch", sentences=1)) == [
        "Itch scores fell by 2.6 points with the oat salve and by 1.1 with placebo (p = 0.01)."
    ]


RECIPE = (
    "This plum cake keeps for a week. Heat the oven to 180 °C. Beat 200 g of butter with "
    "the sugar. Fold in the eggs and the flour. Lay the plums on top and bake for 45 minutes. "
    "We found that it tastes best on the second day."
)
HEADED_RECIPE = (
    "# Leek soup\n\nThe aim is a smooth soup, and we found that old potatoes work better than new ones.\n\n"
    "## Method\n\nSlice 400 g of leeks. Melt 30 g of butter at a low heat. Add 1.5 l of stock. "
    "Simmer for 25 minutes. Blend it as finely as you can."
)
STORY = (
    "The lamp was out when Mara reached the quay. She had meant to turn back. “We found the boat,” the boy "
    "said, “but not the oars.” The tide was running hard by then. In the end they waited for morning."
)


@pytest.mark.parametrize("text", [RECIPE, HEADED_RECIPE, STORY])
def test_a_recipe_or_a_story_has_no_roles(text):
    assert {sentence.role for sentence in nestsum.summarize(text).all_sentences} == {None}
    code, out, err = run("summarize", "-", "--role", "finding", stdin=text.encode())
    assert (code, out.strip()) == (0, "")
    assert "no sentence seems to state a finding" in err


@pytest.mark.parametrize(
    "opening", ["There are two main limitations of this trial.", "Some weaknesses remain."]
)
def test_the_items_after_an_announcement_are_the_limitations(opening):
    items = ["First, the nurses knew each baker's group.", "Second, all bakers came from one region."]
    discussion = ("Discussion", 1, [" ".join([opening, *items]), "In conclusion, the oat salve works."])
    found = chosen(document_of(*SALVE_SECTIONS[:3], discussion), role="limitation", sentences=2)
    assert list(found) == items


def test_the_sentence_after_an_announcement_is_a_limitation():
    said = "The trial has its limits. Only one winter was covered. In conclusion, the oat salve works."
    paper = document_of(*SALVE_SECTIONS[:3], ("Discussion", 1, [said]))
    assert list(chosen(paper, role="limitation")) == ["Only one winter was covered."]


def test_an_answer_has_its_role():
    assert list(chosen(SALVE, query="How did the itch scores change?", sentences=1).values()) == ["finding"]


def test_the_command_shows_roles():
    assert "limitation" in run("summarize", ROOFS_PATH, "--role", "limitation", "--format", "markdown").out
    (record,) = run("summarize", ROOFS_PATH, "-n", 3, "--format", "json").records
    assert [sentence["role"] for sentence in record["sentences"]] == ["aim", "finding", "conclusion"]


def test_a_longer_summary_holds_each_shorter_one():
    summaries = [set(chosen(SALVE, sentences=count)) for count in range(1, 12)]
    assert [len(summary) for summary in summaries] == list(range(1, 12))
    assert all(short < long for short, long in pairwise(summaries))


def test_a_long_summary_of_a_story_is_not_filled_with_its_shortest_lines():
    story = [
        "The town council voted on Tuesday to rebuild the footbridge that the floods swept away in March.",
        "Nothing special.",
        "The new bridge will stand a metre higher than the old one, and will cost about two million pounds.",
        "Work starts in May, and the council hopes to open the bridge before the schools return in autumn.",
        "Residents are pleased.",
        "Since the floods, children from the east bank have had to ride a bus for forty minutes to school.",
        "Shopkeepers on the west bank say that they have lost a third of their trade without the crossing.",
        "More things to know.",
        "A county grant will pay for half of the bridge, and the town will borrow the rest over ten years.",
        "Two councillors voted against the plan, as they wanted a road bridge that could also carry buses.",
    ]
    summary = nestsum.summarize(document_of(("", 1, story)), sentences=6)
    assert [one.text for one in summary.sentences if len(one.text.split()) < 8] == []
