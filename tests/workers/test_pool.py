import json
import os
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from processes import Faults, has_ended, wait_until
from samples import ORCHARD, ORCHARD_SENTENCES

from nestsum import ModelError
from nestsum.options import Options
from nestsum.workers.processes import Cancellation, Pool
from nestsum.workers.tasks import Fault, File, ModelChoice, Record, SharedFile, Task

LEAD = ModelChoice.find("lead")
TWO = Options(sentences=2, format="json")


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        yield Faults(tmp_path_factory.mktemp("faults")).apply(patch)


@pytest.fixture(scope="module")
def pool(faults):
    with Pool() as pool:
        yield pool


def task(mark="", timeout=60, model=LEAD):
    return Task((File("a.txt", f"{mark} {ORCHARD}".encode()),), model, TWO, timeout)


def is_summary(outcome):
    return json.loads(outcome)["sentences"][1]["text"] == ORCHARD_SENTENCES[1]


def test_a_process_is_used_again_and_held_to_one_thread(pool, faults):
    assert is_summary(pool.run(task("Twice")))
    assert is_summary(pool.run(task("Twice")))
    first, second = faults.readers_of("Twice")
    assert first == second != os.getpid()
    assert psutil.Process(first).environ()["OPENBLAS_NUM_THREADS"] == "1"


def test_what_a_library_prints_does_not_spoil_the_answer(pool):
    assert is_summary(pool.run(task("NOISY")))


def test_a_bug_fails_only_its_document(pool):
    failure = pool.run(task("BUG"))
    assert failure.fault is Fault.ACCIDENT
    assert failure.message.startswith("a.txt: nestsum failed on it (IndexError: a planted bug)")
    assert is_summary(pool.run(task()))


def test_one_death_is_not_blamed_on_the_document_but_two_are(pool, faults):
    assert is_summary(pool.run(task("FLAKY")))
    assert len(faults.readers_of("FLAKY")) == 2
    assert "a.txt: it crashed the process that read it (killed)" in pool.run(task("CRASH")).message


def test_a_hang_is_ended_and_not_tried_again(pool, faults):
    assert "a.txt: it was not done in 1.5 s" in pool.run(task("HANG once", timeout=1.5)).message
    (reader,) = faults.readers_of("HANG once")
    assert has_ended(reader)


def test_a_worker_with_other_weights_is_refused(pool):
    other = ModelChoice("lead", "0123456789")
    assert pool.run(task(model=other)).fault is Fault.MODEL
    with pytest.raises(ModelError, match="other weights"):
        pool.prepare(other, 1)


def test_a_cancelled_task_ends_its_process_and_is_not_tried_again(pool, faults):
    cancel = Cancellation()
    with ThreadPoolExecutor(1) as threads:
        running = threads.submit(pool.run, task("HANG till cancelled"), cancel)
        (reader,) = wait_until(lambda: faults.readers_of("till cancelled"))
        cancel.cancel()
        assert running.result(30).fault is Fault.CANCELLED
    assert has_ended(reader)
    assert pool.run(task("HANG till cancelled"), cancel).fault is Fault.CANCELLED
    assert faults.readers_of("till cancelled") == [reader]


def test_a_late_cancel_spares_the_process(pool, faults):
    cancel = Cancellation()
    assert is_summary(pool.run(task("Spared"), cancel))
    cancel.cancel()
    assert is_summary(pool.run(task("Spared")))
    assert len(set(faults.readers_of("Spared"))) == 1


def test_a_process_that_keeps_a_documents_memory_is_replaced(pool, faults):
    assert is_summary(pool.run(task("GREEDY")))
    assert has_ended(*faults.readers_of("GREEDY"))
    assert is_summary(pool.run(task()))


def test_closing_ends_a_document_under_way(pool, faults):
    with ThreadPoolExecutor(1) as threads:
        running = threads.submit(pool.run, task("HANG till closed"))
        (reader,) = wait_until(lambda: faults.readers_of("till closed"))
        pool.close()
        assert "closed" in str(running.exception(30))
    assert has_ended(reader)


@pytest.mark.parametrize(
    ("line", "name"),
    [(b'{"id": 7}', "7"), (b'{"id": " a  b"}', "a b"), (b'{"id": []}', "c:3"), (b"{", "c:3")],
)
def test_a_failed_record_keeps_its_own_id(line, name):
    assert Record("c", 3, line).name == name


def test_a_shared_file_is_read_in_place_or_else_from_what_was_sent(tmp_path):
    (tmp_path / "a.txt").write_text("This copy lies on the disk.")
    sent = b"This copy came with the task."
    assert "disk" in SharedFile("a.txt", sent, str(tmp_path)).read(TWO).text
    assert "task" in SharedFile("a.txt", sent, str(tmp_path / "elsewhere")).read(TWO).text
