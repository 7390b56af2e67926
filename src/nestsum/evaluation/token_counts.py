"""Counting tokens, for the figures that the papers give in an encoder's tokens."""

from collections.abc import Callable
from pathlib import Path

from nestsum.errors import ModelError
from nestsum.language.words import count_words

TokenCounter = Callable[[str], int]


def token_counter(tokenizer: str | None) -> TokenCounter:
    """Count by a tokenizer.json, a folder that holds one, or a hub name. With None, count words."""
    if tokenizer is None:
        return count_words
    from tokenizers import Tokenizer

    path = Path(tokenizer)
    try:
        if path.exists() or path.suffix == ".json":
            loaded = Tokenizer.from_file(str(path / "tokenizer.json" if path.is_dir() else path))
        else:
            loaded = Tokenizer.from_pretrained(tokenizer)
    except Exception as error:  # The library raises nothing more specific.
        raise ModelError(
            f"{tokenizer}: no tokenizer could be loaded: give a tokenizer.json, its folder, "
            "or, when online, a hub name such as FacebookAI/roberta-base"
        ) from error
    loaded.no_truncation()
    loaded.no_padding()
    return lambda text: len(loaded.encode(text, add_special_tokens=False))
