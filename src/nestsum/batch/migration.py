"""What SQL cannot migrate in a state of format 1, which is done as the job meets its model and inputs.

That format knew a model by its weights alone, and a record by one digest of its path and line number. It
kept nothing of a file's content, so each file is summarized once more, and its row replaced.
"""

import sqlite3
from ast import literal_eval
from collections.abc import Mapping
from pathlib import Path

from nestsum.batch.identity import Place
from nestsum.batch.job_settings import Recipe
from nestsum.model.folder import FIRST_STAGE, find_folder, read_manifest

_SHIPPED_WEIGHTS = {
    "026e34770d": "fast",
    "043f02b5f6": "best",
    "4bd114fa26": "histruct",
    "3532cfac09": "neroberta",
    "lead": "lead",
}
# The lines that a corpus had are sought until this many in a row have no row.
_LONGEST_GAP = 1000


def former_recipe(settings: Mapping[str, str], model: str, now: Recipe) -> Recipe:
    """`model` is where the model of `now` lies."""
    flags = dict(settings)
    weights = flags.pop("--model", "").removeprefix("of weights ")
    if query := literal_eval(flags.pop("--query", "''")).strip():
        flags["--query"] = repr(query)
    fingerprint = now.fingerprint if weights == _weights_hash(model) else weights
    return Recipe(fingerprint, _SHIPPED_WEIGHTS.get(weights, ""), flags)


def _weights_hash(model: str) -> str:
    from nestsum.model.loading import stages_of

    if model == "lead":
        return model
    if stages := stages_of(model):
        return f"{_weights_hash(stages[0])}+{read_manifest(find_folder(stages[1])).weights_hash}"
    folder = find_folder(model)
    manifest = read_manifest(folder)
    if reranker := manifest.config.reranker:
        first = "lead" if reranker.after == "lead" else str(folder / FIRST_STAGE)
        return f"{_weights_hash(first)}+{manifest.weights_hash}"
    return manifest.weights_hash


class FormerRecords:
    """Gives the old rows of a corpus its place, ahead of the line being read: a record may have moved up."""

    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self._database, self._folder = database, folder
        self._left = database.execute("SELECT count(*) FROM rows WHERE number IS NULL").fetchone()[0]
        self._path, self._sought, self._found = "", 0, 0

    def adopt(self, path: str, place: Place, reached: int) -> None:
        if path != self._path:
            self._path, self._sought, self._found = path, 0, 0
        # A story is a corpus of one line.
        gap = 0 if path.endswith(".story") else _LONGEST_GAP
        while self._left and self._sought < max(reached, self._found) + gap:
            self._sought += 1
            former = Place.of(path, self._folder, self._sought)
            # Only the path that matches is replaced: the other may be another file's.
            adopted = self._database.execute(
                """UPDATE rows SET
                     absolute = iif(absolute = :old_absolute, :absolute, absolute), relative = :relative,
                     number = :number, pin = iif(failed OR id GLOB '*:' || :number || '"', :number, -1)
                   WHERE absolute = :old_absolute OR relative = :old_relative""",
                vars(place)
                | {"old_absolute": former.absolute, "old_relative": former.relative, "number": self._sought},
            ).rowcount
            if adopted:
                self._left, self._found = self._left - adopted, self._sought
