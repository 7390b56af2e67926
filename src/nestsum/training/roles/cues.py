"""The cue phrases, as a table that a model keeps."""

import tomllib
from collections import defaultdict
from importlib.resources import files

import numpy as np

from nestsum.features.roles.wording import CLASSES, CueTable
from nestsum.features.terms import terms_of


def read_cues() -> tuple[CueTable, dict[str, int]]:
    """The table, and the class of each label of a structured abstract."""
    lists = tomllib.loads(files("nestsum.language").joinpath("data/roles/en.toml").read_text("utf-8"))
    labels = {
        label: CLASSES.index(name) for name, own in lists.pop("labels").items() for label in _phrases(own)
    }
    bits: defaultdict[int, int] = defaultdict(int)
    for bit, phrases in enumerate(lists.values()):
        for phrase in _phrases(phrases):
            # A pair's key comes after those of its words.
            bits[int(terms_of([phrase]).keys[-1])] |= 1 << bit
    keys = sorted(bits)
    return CueTable(
        tuple(lists), np.array(keys, np.uint32), np.array([bits[k] for k in keys], np.uint32)
    ), labels


def _phrases(listed: str) -> list[str]:
    return [phrase.strip() for phrase in listed.replace("\n", "|").split("|")]
