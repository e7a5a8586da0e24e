"""The stars of the bundled packs and the sizes of the others. They are counted over the first frames."""

from collections.abc import Generator, Sequence

from game.base.task import Task
from game.play.campaign import Tally, record_key, tally
from game.play.progress import Progress
from game.screens.picker.packs import Pack
from game.text import grouped


class Tallies:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._counted: dict[str, Tally] = {}  # by folder
        self._sizes: dict[str, int] = {}
        self._counting: Task[None] | None = None

    def of(self, pack: Pack) -> Tally | None:
        return self._counted.get(pack.folder)

    def figure(self, pack: Pack) -> str:
        return grouped(self._sizes[pack.folder]) if pack.folder in self._sizes else pack.figure

    def recount(self, packs: Sequence[Pack]) -> None:
        self._counting = Task(self._count(packs))

    def work(self, deadline: float) -> bool:
        """True when there are new figures."""
        return bool(self._counting and not self._counting.done and self._counting.work(deadline))

    def _count(self, packs: Sequence[Pack]) -> Generator[None, None, None]:
        for pack in packs:
            if pack.section == "own":
                self._sizes[pack.folder] = len(pack.sources)
                yield
        packs = [pack for pack in packs if pack.is_bundled]
        for pack in packs:
            for path in pack.paths:
                record_key(path)
                yield
        self._counted = {pack.folder: tally(pack.paths, self._progress) for pack in packs}
