"""Best results, the last level played, and how far the course has been taken."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from game.base.stored import is_amount, is_whole
from game.formats.level_files import present_path
from game.maze.level import Level
from game.play.saved_games import SavedGames
from game.play.store import Data, Store

TWO_STARS = 1.5  # a win that costs at most this many times par earns two stars
LAST_STAGE = 100_000  # of the endless packs, which the picker lists whole


class Record(NamedTuple):
    cost: float
    moves: int
    stars: int


def stars_for(cost: float, par: float | None) -> int:
    """Where par is not known, any win earns all three."""
    return 3 if par is None or cost <= par else 2 if cost <= TWO_STARS * par else 1


def fingerprint(level: Level) -> str:
    """The key of a level's records.

    It depends only on tiles and rules, so moving or renaming the level keeps its records, but editing it does not.
    """
    import hashlib  # imported here because it loads OpenSSL, which watching a solver does not need

    rules = f"{level.thread} " * level.has_tight_thread + "cut " * level.cuts_corners
    digest = hashlib.sha256(f"{level.cols} {level.moves} {level.fog} {rules}".encode())
    digest.update(level.tiles)
    return digest.hexdigest()[:24]


def _is_valid(data: Data) -> bool:
    records = data.get("records", {}).values()
    return (
        all(is_amount(each["cost"]) and is_whole(each["moves"]) and is_whole(each["stars"], 1, 3) for each in records)
        and isinstance(data.get("finished", {}), dict)
        and all(map(is_whole, data.get("course", {}).values()))
        and isinstance(last := data.get("last", ""), str)
        and "\0" not in last
        and all(is_whole(data.get(pack, 1), 1, LAST_STAGE) for pack in ("endless", "puzzle"))
    )


class Progress(Store):
    def __init__(self, home: Path) -> None:
        super().__init__(home / "progress.json", _is_valid)

    @cached_property
    def games(self) -> SavedGames:
        """The levels in progress. They have a file of their own, which is read when it is first needed."""
        return SavedGames(self.path.parent, self.messages.append)

    @property
    def last(self) -> str:
        return present_path(self.data.get("last", ""))

    @property
    def endless_stage(self) -> int:
        return int(self.data.get("endless", 1))

    @property
    def puzzle_stage(self) -> int:
        return int(self.data.get("puzzle", 1))

    @property
    def is_new(self) -> bool:
        """Whether nothing has ever been played."""
        return not (self.last or any(map(self.data.get, ("records", "finished", "course"))) or self.endless_stage > 1)

    def is_finished(self, key: str) -> bool:
        """Whether the level has been won, with help or without."""
        return key in self.data.get("finished", {}) or self.record(key) is not None

    def add_finish(self, key: str) -> None:
        """A win with help, which earns no stars."""
        self.update(lambda data: data.setdefault("finished", {}).update({key: True}))

    def record(self, key: str) -> Record | None:
        found = self.data.get("records", {}).get(key)
        return Record(found["cost"], found["moves"], found["stars"]) if found else None

    def add_record(self, key: str, record: Record) -> None:
        def keep_best(data: Data) -> None:
            old = data.setdefault("records", {}).get(key)
            if not old or (record.cost, -record.stars, record.moves) < (old["cost"], -old["stars"], old["moves"]):
                data["records"][key] = record._asdict()

        self.update(keep_best)

    def remember(self, path: str) -> None:
        if path != self.last:
            self.update(lambda data: data.update(last=path))

    def reach_stage(self, stage: int) -> None:
        self.update(lambda data: data.update(endless=max(min(stage, LAST_STAGE), data.get("endless", 1))))

    def reach_puzzle(self, stage: int) -> None:
        self.update(lambda data: data.update(puzzle=max(min(stage, LAST_STAGE), data.get("puzzle", 1))))

    def parts_done(self, lesson: str) -> int:
        return int(self.data.get("course", {}).get(lesson, 0))

    def finish_parts(self, lesson: str, count: int) -> None:
        def keep_most(data: Data) -> None:
            course = data.setdefault("course", {})
            course[lesson] = max(count, course.get(lesson, 0))

        self.update(keep_most)
