import subprocess
import sys
import threading

import pytest

from game.base.jobs import finish
from game.base.task import Task, in_thread
from tests.support import ROOT


def test_quick_work_is_done_in_the_first_slice():
    task = Task(in_thread(lambda: 7, wait=30))
    assert task.work(0) and task.result == 7


def test_slow_work_yields_until_it_is_done():
    go = threading.Event()
    job = in_thread(go.wait)
    assert [next(job), next(job)] == [None, None]
    go.set()
    assert finish(job) is True


@pytest.mark.parametrize("error", [ValueError, TimeoutError, SystemExit])
def test_an_error_reaches_the_caller(error):
    def fail():
        raise error("from the thread")

    with pytest.raises(error, match="from the thread"):
        finish(in_thread(fail))


def test_blocked_work_does_not_keep_the_process_alive():
    code = "import threading; from game.base.task import in_thread; next(in_thread(threading.Event().wait))"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, timeout=60).returncode == 0
