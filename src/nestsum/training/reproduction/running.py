"""From a table's name to our figures beside the published ones."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from nestsum.errors import ModelError, OptionError
from nestsum.evaluation.significance import paired_interval
from nestsum.render.templating import fill
from nestsum.support.arrays import Array
from nestsum.support.cache import cache_folder
from nestsum.training.hardware import make_accelerator
from nestsum.training.progress import Progress, Silent
from nestsum.training.reproduction.bench import Bench
from nestsum.training.reproduction.plans import Plan, Row, split_files


def reproduce(
    plan: Plan,
    data: Path,
    out: Path,
    *,
    numbers: Sequence[int] = (),
    overrides: Sequence[str] = (),
    is_small: bool = False,
    only_estimate: bool = False,
    export: bool = False,
    progress: Progress,
) -> str:
    """The table in Markdown, or the estimate. `numbers` chooses rows, from 1. Other processes get ""."""
    if not all(1 <= number <= len(plan.rows) for number in numbers):
        listed = "; ".join(f"{number} {row.label}" for number, row in enumerate(plan.rows, 1))
        raise OptionError(f"--row is out of range: the rows are {listed}")
    rows = [row for number, row in enumerate(plan.rows, 1) if number in numbers or not numbers]
    accelerator = make_accelerator()
    progress = progress if accelerator.is_main_process else Silent()
    for split in ("train", "val", "test"):
        progress.note(f"{split}: {', '.join(map(str, split_files(plan, data, split)))}")
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ModelError(f"{out}: {error.strerror}: give another --out") from None
    bench = Bench(
        plan=plan,
        data=data,
        out=out,
        overrides=overrides,
        is_small=is_small,
        accelerator=accelerator,
        progress=progress,
    )
    with accelerator.main_process_first():
        estimate = bench.estimate(rows)
    for folder, needed in ((cache_folder("examples"), estimate.cache_bytes), (out, estimate.out_bytes)):
        if needed > (free := shutil.disk_usage(folder).free):
            progress.note(f"{folder} has only {free / 1e9:,.1f} GB free: make room before it runs out")
    text = str(estimate)
    if not only_estimate:
        progress.note(text)
        text = _markdown(
            plan, {row: bench.scores(row) for row in rows}, is_changed=is_small or bool(overrides)
        )
        for row in rows:
            if export and row.preset and not row.after:
                progress.note(f"{row.label}: --model {bench.export(row)}")
    accelerator.end_training()
    return text if accelerator.is_main_process else ""


def _markdown(plan: Plan, scores: Mapping[Row, Array], *, is_changed: bool) -> str:
    first = next((row for row in scores if row.preset), None)
    lines = []
    for row, own in scores.items():
        gap = paired_interval(own[:, 0], scores[first][:, 0]) if first and row != first else None
        published = (
            row.published[0] - first.published[0]
            if gap and first and first.published and row.published
            else None
        )
        lines.append({"row": row, "ours": own.mean(axis=0), "gap": gap, "published_gap": published})
    documents = len(next(iter(scores.values())))
    return fill(
        "training/templates/reproduction.md",
        plan=plan,
        lines=lines,
        first=first,
        documents=documents,
        is_changed=is_changed,
    )
