"""An encoder's revision made exact, so that caches and model name the same weights."""

from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from nestsum.encoders.hub import fetch
from nestsum.model.folder import TOKENIZER, folder_digest
from nestsum.settings import Config, EncoderConfig, OnnxEncoderConfig
from nestsum.training.checkpoints import CHECKPOINTS

# What "main" means for the papers' encoders. A preset cannot say it, since `--set` may name another.
_COMMITS = {
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "google-bert/bert-large-uncased": "6da4b6a26a1877e173fca3225479512db81a5e5b",
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "allenai/longformer-base-4096": "301e6a42cb0d9976a6d6a26a079fef81c18aa895",
}
_RECORD = Path(CHECKPOINTS, "revisions.json")
_Encoder = TypeVar("_Encoder", EncoderConfig, OnnxEncoderConfig)


def pinned(config: Config, out: Path | None = None) -> Config:
    """A run that `out` already holds keeps the commit that it began with, whatever "main" has become."""
    commits = _COMMITS | (_recorded(out) if out else {})
    if config.reranker:
        return replace(
            config, reranker=replace(config.reranker, encoder=_pin(config.reranker.encoder, commits))
        )
    if config.encoder:
        return replace(config, encoder=_pin(config.encoder, commits))
    if config.sentence_encoder:
        return replace(config, sentence_encoder=_pin(config.sentence_encoder, commits))
    return config


def record_revision(config: Config, out: Path) -> None:
    if encoder := config.reranker.encoder if config.reranker else config.encoder or config.sentence_encoder:
        partial = (out / _RECORD).with_suffix(".partial")
        partial.parent.mkdir(exist_ok=True)
        partial.write_bytes(msgspec.json.encode(_recorded(out) | {encoder.name: encoder.revision}))
        partial.replace(out / _RECORD)


def forget_revision(out: Path) -> None:
    (out / _RECORD).unlink(missing_ok=True)


def _recorded(out: Path) -> dict[str, str]:
    path = out / _RECORD
    return msgspec.json.decode(path.read_bytes(), type=dict[str, str]) if path.is_file() else {}


def _pin(config: _Encoder, commits: dict[str, str]) -> _Encoder:
    folder = Path(config.name)
    if folder.is_dir():
        return replace(config, name=str(folder.resolve()), revision=folder_digest(folder))
    revision = commits.get(config.name, "main") if config.revision == "main" else config.revision
    file = "config.json" if isinstance(config, EncoderConfig) else TOKENIZER
    # The hub's cache keeps each commit's files in a folder of its name.
    return replace(config, revision=fetch(config.name, file, revision).parent.name)
