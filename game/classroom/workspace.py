"""Each run works on a private copy of the submission, which is gone before the next."""

import os
import tempfile
from collections.abc import Callable, Generator
from threading import Event
from typing import TypeVar

from game.base.errors import ClewError
from game.base.task import Task
from game.classroom.students import Submission
from game.classroom.verdict import Mistake
from game.text import _

T = TypeVar("T")


def on_a_copy(submission: Submission, job: Callable[[str, str], Generator[None, None, T]], cancelled: Event) -> T:
    with tempfile.TemporaryDirectory(prefix="clew-", ignore_cleanup_errors=True) as temporary:
        folder = os.path.realpath(temporary)
        try:
            copy = submission.copy_to(folder)
        except (OSError, ClewError) as failure:
            raise Mistake(_("the submission cannot be copied: {reason}", reason=failure), None) from None
        task = Task(job(folder, copy))
        while not task.work(0) and not cancelled.is_set():
            pass
        task.cancel()
    if task.result is None:
        raise Mistake(_("cancelled"), None)
    return task.result
