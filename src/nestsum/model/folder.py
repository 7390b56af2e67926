"""The model folder: its files, its format version, and where the shipped ones are."""

import hashlib
from os import PathLike
from pathlib import Path

import msgspec

from nestsum.errors import RESTORE_MODEL, ModelError
from nestsum.settings import Config

FORMAT_VERSION = 2
"""Format 2 lists each network's features. Format 1 is read with the same types, by their defaults."""
MANIFEST, CARD = "model.json", "README.md"
LEXICON, SCORER, COVERAGE = "lexicon.npz", "scorer.onnx", "coverage.onnx"
WORDING, ROLES = "wording.npz", "roles.onnx"
ENCODER, TOKENIZER = "encoder.onnx", "tokenizer.json"
FIRST_STAGE = "first-stage"
SHIPPED = Path(__file__).parent / "shipped"


class _Versioned(msgspec.Struct, frozen=True):
    format_version: int


class Manifest(_Versioned, frozen=True):
    config: Config
    files: dict[str, str]
    """The SHA-256 of each file that the model runs on."""

    @property
    def fingerprint(self) -> str:
        """Of the files and the settings."""
        return _short_hash([self.files, self.config.changed()])

    @property
    def weights_hash(self) -> str:
        """Of the files alone, by which a batch state of format 1 knows its model."""
        return _short_hash(self.files)


def _short_hash(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:10]


def shipped_names() -> list[str]:
    return [*sorted(manifest.parent.name for manifest in SHIPPED.glob(f"*/{MANIFEST}")), "lead"]


def find_folder(model: str | PathLike[str]) -> Path:
    """A shipped model's name wins over a folder of that name, which `./name` reaches."""
    if isinstance(model, str) and model in shipped_names():
        return SHIPPED / model
    if not Path(model).is_dir():
        raise ModelError(
            f"{model}: no such model: give a model folder, or one of {', '.join(shipped_names())}"
        )
    return Path(model)


def read_manifest(folder: Path) -> Manifest:
    """The folder's manifest, once each file that it lists is found to be whole."""
    try:
        stored = (folder / MANIFEST).read_bytes()
        version = msgspec.json.decode(stored, type=_Versioned).format_version
        if version > FORMAT_VERSION:
            raise ModelError(
                f"{folder}: the model has format {version}, from a later nestsum: upgrade nestsum"
            )
        manifest = msgspec.json.decode(stored, type=Manifest)
    except FileNotFoundError:
        raise ModelError(
            f"{folder}: not a model folder, as it has no {MANIFEST}: "
            "give the --out folder of a finished `nestsum train`"
        ) from None
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise ModelError(f"{folder}: {MANIFEST} cannot be read ({error}): {RESTORE_MODEL}") from None
    for name, digest in manifest.files.items():
        if fault := _fault(folder / name, digest):
            raise ModelError(f"{folder}: {name} {fault}: {RESTORE_MODEL}")
    return manifest


def _fault(path: Path, digest: str) -> str | None:
    if not path.is_file():
        return "is missing"
    try:
        return (
            None if file_digest(path) == digest else f"is damaged, as its SHA-256 is not that in {MANIFEST}"
        )
    except OSError as error:
        return f"cannot be read ({error.strerror})"


def write_manifest(folder: Path, config: Config, files: list[str]) -> None:
    """Written last: a folder with a manifest is complete."""
    manifest = Manifest(FORMAT_VERSION, config, {name: file_digest(folder / name) for name in files})
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def folder_digest(folder: Path) -> str:
    digests = [file_digest(path) for path in sorted(folder.rglob("*")) if path.is_file()]
    return hashlib.sha256("".join(digests).encode()).hexdigest()
