"""A pretrained encoder's files, from a folder or from the hub."""

import logging
from pathlib import Path
from typing import Any

from nestsum.errors import ModelError


def fetch(name: str, file: str, revision: str) -> Path:
    """A file of a folder, or of a model on the hub, which is downloaded once, with a progress bar."""
    if Path(name).is_dir():
        if not Path(name, file).is_file():
            raise ModelError(f"{name}: the encoder's folder has no {file}: save the whole encoder there")
        return Path(name, file)
    from huggingface_hub import errors, hf_hub_download

    # Offline, the hub would log each of its retries before our one line.
    logging.getLogger("huggingface_hub.utils._http").setLevel(logging.ERROR)
    try:
        return Path(hf_hub_download(name, file, revision=revision))
    except (errors.HFValidationError, errors.RepositoryNotFoundError):
        raise ModelError(
            f"{name}: no such folder, nor an encoder that you may read on huggingface.co: correct the name"
        ) from None
    except (errors.RevisionNotFoundError, errors.RemoteEntryNotFoundError):
        raise ModelError(
            f"{name}: huggingface.co has no {file} at its revision {revision}: "
            "correct the encoder's name, revision or file"
        ) from None
    except Exception as error:  # The hub's errors and its HTTP client's share no narrower base.
        raise ModelError(
            f"{name}: the encoder's {file} is not on this machine, and could not be downloaded from "
            "huggingface.co: run once while online, copy ~/.cache/huggingface from a machine that has, "
            "or use --model fast"
        ) from error


def load_tokenizer(path: Path) -> Any:
    """A `tokenizers.Tokenizer` that neither pads nor cuts."""
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # It raises nothing narrower.
        raise ModelError(f"{path}: not a tokenizer ({error}): copy or download the file again") from None
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
