from dataclasses import dataclass, replace

import pytest
from lxml import html

from nestsum import Document, InputError
from nestsum.evaluation.compare import Evaluation
from nestsum.evaluation.report_page import report_page
from nestsum.evaluation.systems import Extract, OracleSystem

TEXTS = ["Late frost came.", "It hurt.", "These buds died (Table 2).", "Late frost kills apple buds."]
DOCUMENT = replace(Document.from_sentences(TEXTS), reference=((TEXTS[3], TEXTS[1]),))


@dataclass
class Picks:
    name: str
    indices: list
    signature: str = "fixed"

    def extract(self, document):
        if max(self.indices) >= len(document.sentences):
            raise InputError("too short")
        return Extract([document.sentences[index].text for index in self.indices], self.indices)


def report_of(*systems, document=DOCUMENT):
    evaluation = Evaluation(systems)
    evaluation.add(document)
    return evaluation.report()


def test_length_rates_and_positions():
    [result] = report_of(Picks("a", [0, 2, 3])).systems
    assert (result.sentences, result.words) == (3, 13)
    assert (result.leaning, result.figures, result.redundancy) == pytest.approx((100 / 3, 100 / 3, 10))
    assert result.positions.by_index == pytest.approx([100 / 3, 0, 100 / 3, 100 / 3])
    assert result.positions.by_part == pytest.approx([100 / 15] * 5 + [0] * 5 + [100 / 15] * 10)


def test_each_system_but_the_oracle_is_compared_with_those_before_it():
    report = report_of(Picks("lead", [0]), Picks("a", [3]), Picks("b", [1, 3]), OracleSystem())
    assert [(pair.system, pair.baseline) for pair in report.comparisons] == [
        ("a", "lead"),
        ("b", "lead"),
        ("b", "a"),
    ]
    assert report.comparisons[1].differences["rouge1"].mean == pytest.approx(100 - 40)


@pytest.mark.parametrize(
    ("limits", "indices"), [({}, [1, 3]), ({"max_sentences": 1}, [3]), ({"max_tokens": 9}, [0, 1])]
)
def test_the_oracle_keeps_its_limits(limits, indices):
    assert OracleSystem(**limits).extract(DOCUMENT).indices == indices


def test_a_document_that_one_system_fails_on_counts_for_none():
    evaluation = Evaluation([Picks("a", [0]), Picks("b", [3])])
    with pytest.raises(InputError):
        evaluation.add(replace(Document.from_sentences(TEXTS[:2]), reference=DOCUMENT.reference))
    evaluation.add(DOCUMENT)
    assert evaluation.scores("a").shape == evaluation.scores("b").shape == (1, 4)


def test_a_reference_that_rouge_cannot_read_is_not_scored_as_zero():
    with pytest.raises(InputError, match="no words"):
        report_of(Picks("a", [0]), document=replace(DOCUMENT, reference=(("… ?",),)))


def test_the_signature_follows_the_content_and_not_the_id():
    def signature(**changes):
        return report_of(Picks("a", [0]), document=replace(DOCUMENT, **changes)).signature

    assert signature(id="elsewhere.jsonl:1") == signature()
    assert len({signature(), signature(title="Frost"), signature(reference=(("Buds died.",),))}) == 3


def test_the_page_stands_alone_and_draws_every_system():
    name = '<script>alert("x")</script>'
    report = report_of(Picks("lead", [0]), Picks(name, [3]), OracleSystem())
    page = html.fromstring(report_page(report, ["<img src=x>.jsonl"]))
    assert not page.xpath("//script | //img | //link | //*[@src or @href]")
    charts = page.xpath("//svg[@role='img']")
    assert [chart.xpath("path/title/text()") for chart in charts] == [["oracle", "lead", name]] * 2

    points = [point.split(",") for point in charts[0].xpath("path[title]/@d")[2][1:].split("L")]
    heights = [-float(y) for _, y in points]
    assert heights.index(max(heights)) == 3
