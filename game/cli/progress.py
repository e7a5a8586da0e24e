"""A progress bar on standard error, for work that turns out to be long."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
PATIENCE = 0.5  # seconds; a shorter run never pays for importing rich


def with_progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    items, began = iter(items), monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if monotonic() - began > PATIENCE and done < total and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
                yield from bar.track(items, total=total, completed=done, description=label)
