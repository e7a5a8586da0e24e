"""A job that is done a little at a time."""

from collections.abc import Generator
from time import perf_counter
from typing import Generic, TypeVar

T = TypeVar("T")


class Task(Generic[T]):
    def __init__(self, job: Generator[None, None, T]) -> None:
        self._job = job
        self.done = False
        self.result: T | None = None

    def work(self, deadline: float) -> bool:
        """Do one slice, and more until `perf_counter()` passes the deadline. True once the job is done."""
        while not self.done:
            try:
                next(self._job)
            except StopIteration as end:
                self.done, self.result = True, end.value
            if perf_counter() >= deadline:
                break
        return self.done
