"""One command trains the role network with the rest, from free labels and marked sentences."""

import json
from random import Random

import pytest
from command_line import run, write_lines

from nestsum import Summarizer, read_corpus

CROPS = ["barley", "clover", "hops", "kale", "leeks", "maize", "oats", "peas", "rye", "turnips"]
SMALL = [
    *(
        "head.width=16",
        "head.feed_forward=32",
        "head.layers=1",
        "schedule.steps=5",
        "data.altered_copies=false",
    ),
    *("coverage.width=16", "coverage.schedule.steps=5", "roles.width=16", "roles.schedule.steps=80"),
    *("roles.schedule.batch_size=100", "roles.schedule.learning_rate=0.01"),
]


def paper(random):
    crop, other = random.sample(CROPS, 2)
    aim = f"The aim of this study was to test whether lime helps the growth of {crop}."
    finding = f"The yield of {crop} was {random.randint(11, 89)}% higher with lime than without (p = 0.02)."
    conclusion = f"In conclusion, farmers on sour soil should spread lime before they sow {crop}."
    parts = {
        "Introduction": [f"Many farms in the valley grow {other} on sour soil.", aim],
        "Methods": [f"The plots were ploughed in March and sown with {crop} by hand."],
        "Results": [finding],
        "Conclusion": [conclusion],
    }
    sections = [{"title": title, "paragraphs": [own]} for title, own in parts.items()]
    return {"title": f"Lime and {crop}", "summary": [[aim, finding, conclusion]], "sections": sections}


def train(tmp_path, labels):
    random = Random(0)
    paths = [write_lines(tmp_path / f"{n}.jsonl", *(paper(random) for _ in range(n))) for n in (30, 5)]
    settings = [word for setting in SMALL for word in ("--set", setting)]
    labels = write_lines(tmp_path / "labels.jsonl", *labels)
    return run(
        "train",
        "fast",
        "--train",
        paths[0],
        "--val",
        paths[1],
        "--labels",
        labels,
        "--out",
        tmp_path / "run",
        *settings,
    )


def test_train_builds_a_model_with_roles(tmp_path):
    random = Random(1)
    roles = ["objective", "result", "conclusion"]
    outcome = train(tmp_path, [{"sentences": paper(random)["summary"][0], "roles": roles} for _ in range(30)])
    assert outcome.code == 0, outcome.err
    assert "roles.onnx" in json.loads((tmp_path / "run" / "model.json").read_text())["files"]
    assert "| labels.jsonl | 30 |" in (tmp_path / "run" / "README.md").read_text()

    (document,) = read_corpus(write_lines(tmp_path / "new.jsonl", paper(random)))
    summary = Summarizer(tmp_path / "run").summarize(document, sentences=3)
    assert [sentence.text for sentence in summary.sentences] == list(document.reference[0])
    assert [sentence.role for sentence in summary.sentences] == ["aim", "finding", "conclusion"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"sentences": ["Lime helps.", "It is cheap."], "roles": ["result"]}, "line 1: it has no marks"),
        ({"sentences": ["Lime helps.", "It is cheap."], "key": [0]}, "no file of --labels gives"),
    ],
)
def test_labels_that_cannot_teach_roles_stop_the_run_at_once(tmp_path, row, message):
    outcome = train(tmp_path, [row])
    assert outcome.code == 1
    assert message in outcome.err
    assert not (tmp_path / "run").exists()
