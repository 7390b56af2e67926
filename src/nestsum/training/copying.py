"""Files that a run takes from a finished model."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from nestsum.errors import ModelError
from nestsum.model.folder import (
    COVERAGE,
    FIRST_STAGE,
    LEXICON,
    MANIFEST,
    ROLES,
    SCORER,
    WORDING,
    find_folder,
    read_manifest,
)
from nestsum.settings import Config, RoleConfig
from nestsum.training.checkpoints import CHECKPOINTS


def copy_scorer(source: Path, out: Path, config: Config) -> None:
    if not (source / CHECKPOINTS / Path(COVERAGE).stem).is_dir():
        raise ModelError(
            f"{source}: no run with a coverage network to start from: train `fast` into it first"
        )
    earlier = read_manifest(source).config
    if not earlier.coverage or earlier.coverage.start_from or earlier.coverage.encoder:
        raise ModelError(f"{source}: it has an encoder or a start_from itself: start from a run like `fast`")
    if (earlier.lexical, earlier.structure, earlier.head) != (config.lexical, config.structure, config.head):
        raise ModelError(
            f"{source}: its scorer has other settings: copy its [lexical], [structure] and [head]"
        )
    if config.coverage and earlier.coverage.width != config.coverage.width:
        raise ModelError(f"{source}: its coverage.width is {earlier.coverage.width}: set the same")
    names = earlier.coverage.features, earlier.coverage.term_features
    if config.coverage and names != (config.coverage.features, config.coverage.term_features):
        raise ModelError(f"{source}: its [coverage] has other features: copy its features and term_features")
    copy_missing((LEXICON, SCORER), source, out)


def fold_folders(run: Path, count: int) -> list[Path]:
    return [run / CHECKPOINTS / f"fold-{fold + 1}" for fold in range(count)] if count > 1 else []


def copy_fold_scorers(source: Path, out: Path, count: int) -> None:
    """A document's fold goes by its place in its file, so a run with as many left out the same ones."""
    earlier = read_manifest(source).config.coverage
    if earlier and earlier.folds == count:
        for theirs, ours in zip(fold_folders(source, count), fold_folders(out, count), strict=True):
            copy_missing([SCORER], theirs, ours)


def copy_roles(source: Path, out: Path, config: RoleConfig) -> None:
    earlier = read_manifest(source).config.roles
    if not earlier or earlier.features != config.features:
        raise ModelError(f"{source}: its [roles] have other features: copy them, or set roles=off")
    copy_missing((WORDING, ROLES), source, out)


def copy_first_stage(after: str, out: Path) -> list[str]:
    """Copy the model that a re-ranker follows, so that its folder is whole. Returns the files."""
    if after == "lead":
        return []
    source = find_folder(after)
    manifest = read_manifest(source)
    if manifest.config.reranker:
        raise ModelError(f"{source}: it is a re-ranker itself: name the model before it in `after`")
    files = [*manifest.files, MANIFEST]
    copy_missing(files, source, out / FIRST_STAGE)
    return [f"{FIRST_STAGE}/{file}" for file in files]


def copy_missing(files: Sequence[str], source: Path, target: Path) -> None:
    for file in files:
        if not (target / file).exists():
            (target / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / file, target / "copy.partial").replace(target / file)
