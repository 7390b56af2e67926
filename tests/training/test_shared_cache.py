"""The processes of one run, and runs side by side, meet in an empty cache."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest

from nestsum.training.cache.creation import written_once
from nestsum.training.cache.results import Table
from nestsum.training.cache.store import Store

RIVALS = 4


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NESTSUM_CACHE", str(tmp_path))


@pytest.fixture
def slow_disk(monkeypatch):
    """A new connection writes for a while and then pauses, so that rivals overlap even on one core."""
    connect = sqlite3.connect

    def slow_connect(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("BEGIN IMMEDIATE")
        time.sleep(0.1)
        database.rollback()
        time.sleep(0.05)
        return database

    monkeypatch.setattr(sqlite3, "connect", slow_connect)


def at_once(act):
    start = Barrier(RIVALS)

    def rival(number):
        start.wait()
        return act(number)

    with ThreadPoolExecutor(RIVALS) as pool:
        return list(pool.map(rival, range(RIVALS)))


def test_a_new_store_keeps_what_each_rival_adds(slow_disk):
    at_once(lambda number: Store("new").add(number, [{"mask": np.ones(number + 1, np.bool_)}]))
    assert [size for _, size, *_ in Store("new").index(range(RIVALS))] == [1, 2, 3, 4]


def test_a_new_table_of_vectors_answers_each_rival(slow_disk):
    answers = at_once(lambda number: Table("new").blobs([b"%d" % number], lambda _: [b"of %d" % number]))
    assert answers == [[b"of 0"], [b"of 1"], [b"of 2"], [b"of 3"]]


def test_a_file_is_written_by_one_rival_and_read_whole_by_all():
    writers = []

    def read(number):
        def write(path):
            writers.append(number)
            time.sleep(0.05)
            path.write_text(f"by {number}")

        return written_once("notes", "one.txt", write).read_text()

    texts = at_once(read)
    assert len(writers) == 1
    assert texts == [f"by {writers[0]}"] * RIVALS


def test_a_file_that_was_left_half_written_is_written_again():
    def interrupted(path):
        path.write_text("ha")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        written_once("notes", "one.txt", interrupted)
    assert written_once("notes", "one.txt", lambda path: path.write_text("half")).read_text() == "half"
