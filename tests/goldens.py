"""What the golden files pin. Run this file to renew them, then read the diff before you commit it."""

import json
from pathlib import Path

import nestsum

GOLDEN = Path(__file__).parent / "golden"
FILES = sorted(path.name for path in (GOLDEN / "files").iterdir())
MODELS = ["best", "fast", "histruct", "neroberta"]
SCORED_FILES = ["trees.md", "bridge-news.txt"]
BUDGETS = {"own length": {}, "3 sentences": {"sentences": 3}, "60 words": {"words": 60}}


def place_of(sentence):
    marks = {" p.{}": sentence.page, " ({})": sentence.speaker, " at {}": sentence.time}
    return "".join(mark.format(value) for mark, value in marks.items() if value is not None)


def outline_of(name):
    document = nestsum.read(GOLDEN / "files" / name)
    lines = [f"title: {document.title}"]
    lines += [f"abstract: {' | '.join(paragraph)}" for paragraph in document.abstract]
    lines += [f"warning: {warning}" for warning in document.warnings]
    for section in document.sections:
        lines.append(f"{'#' * section.level} {section.title}".rstrip())
        for paragraph in section.paragraphs:
            lines += [f"{s.start}-{s.end}{place_of(s)} {s.text}" for s in paragraph]
            lines.append("")
    return "\n".join(lines)


def picks_of(model):
    result = {}
    for name in SCORED_FILES:
        document = nestsum.read(GOLDEN / "files" / name)
        summaries = {label: nestsum.summarize(document, model=model, **own) for label, own in BUDGETS.items()}
        result[name] = {
            "scores": [sentence.score for sentence in summaries["own length"].all_sentences],
            "picks": {label: [s.index for s in summary.sentences] for label, summary in summaries.items()},
        }
    return result


def renew():
    for name in FILES:
        (GOLDEN / "outlines" / f"{name}.txt").write_text(outline_of(name), "utf-8")
    for model in MODELS:
        rows = [f"{json.dumps(name)}: {json.dumps(own)}" for name, own in picks_of(model).items()]
        (GOLDEN / "picks" / f"{model}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


if __name__ == "__main__":
    renew()
