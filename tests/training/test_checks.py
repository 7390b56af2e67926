import json

import pytest

from nestsum import InputError
from nestsum.training.data.checks import check_corpora
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.data.examples import Split
from nestsum.training.presets import load_config
from nestsum.training.progress import Silent


def notes_of(preset, path):
    notes, progress = [], Silent()
    progress.note = notes.append
    check_corpora(Split([Corpus(path)]), Split([]), load_config(preset), progress)
    return " ".join(notes)


def test_a_preset_that_reads_structure_says_when_there_is_none(tmp_path):
    flat, story = tmp_path / "flat.jsonl", tmp_path / "one.story"
    flat.write_text(json.dumps({"article": "The weir broke. It was old.", "highlights": "Broken"}))
    story.write_text("The weir broke.\n\nIt was old.\n\n@highlight\n\nBroken")
    assert "flat.jsonl has no sections or paragraphs" in notes_of("cnndm-roberta-base", flat)
    assert "one.story has no headings" in notes_of("pubmed-longformer-base", story)
    assert (
        notes_of("cnndm-roberta-base", story) == notes_of("bertsumext", flat) == notes_of("fast", flat) == ""
    )


def test_the_original_folder_of_stories_is_refused(tmp_path):
    folder = tmp_path / "cnn" / "stories"
    folder.mkdir(parents=True)
    (folder / "one.story").write_text("The weir broke.\n\n@highlight\n\nBroken")
    with pytest.raises(InputError, match="hold the test set too"):
        notes_of("bertsumext", folder)
