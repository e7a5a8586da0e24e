"""Following a whole program.

sources    finds its files, and `scratch` copies them with its data
recorders  put recording calls into the copy and build it; `builds` has one for each language
running    runs it on an input from `inputs`, `prompts` or the `keyboard`, and `record` keeps what it did
endings    tells its own faults from what came of running it that way
inference  works out the maze and the steps from the record
verdicts   gives the steps to the judge, which treats them as any other run
audit      checks a verdict of wrong against the record
"""

import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Literal

from game.base.errors import GAVE_UP, ClewError
from game.follow.builds import recorder_for
from game.follow.endings import gap_in_search
from game.follow.inference import Clues
from game.follow.inputs import inputs_for, reads_input
from game.follow.keyboard import Keyboard
from game.follow.mazes import ProgramMaze, read_mazes
from game.follow.project import Project
from game.follow.prompts import PromptAnswers, asks_for_enter
from game.follow.running import FollowAttempt, RecordedRun, can_confine, launch_in
from game.follow.scratch import ScratchCopy, far_file
from game.follow.sources import ProgramSources, language_of
from game.follow.verdicts import JudgedSearch, reason_to_stop, verdict_of
from game.formats.near_misses import near_misses
from game.formats.source import MOST_SHOWN, LevelError, Options
from game.judge.verdict import Mistake, Verdict
from game.maze.rules import Rules
from game.runs.listing import Listing, Moment
from game.runs.plan import Plan
from game.students.process.launch import Launch
from game.text import _, listed

MOST_INPUTS = 6
ENTERS = b"\n" * 20_000  # for a program that waits for Enter after each step

FollowStage = Literal["building", "running", "asking", "reading"]  # "asking" is a prompt in the terminal


@dataclass(frozen=True)
class Assignment:
    """A program, and what the user says about it."""

    path: str
    seconds: float = 10.0
    options: Options = field(default_factory=Options)
    level: tuple[str, bytes] | None = None  # the name and the contents of LEVEL
    typed: bytes = b""  # its standard input, where there is no LEVEL
    keyboard: Keyboard | None = None  # in place of `typed`, for input that is still to come
    arguments: tuple[str, ...] = ()
    python: str = sys.executable
    allowed: tuple[str, ...] = ()  # paths that it may read though it is confined
    is_confined: bool = True  # if this computer can confine it


@dataclass(frozen=True)
class Followed:
    verdict: Verdict
    notes: list[str]  # what was followed, and all that was assumed
    format: str  # of the maze
    printed: str  # by the program, unless the terminal has shown it already


class Unfollowed(ClewError):
    """There are no steps to show."""

    def __init__(self, path: str, listing: Listing, mistake: Mistake, printed: str) -> None:
        self.listing, self.mistake, self.printed = listing, mistake, printed
        self.text = _("line {line}: {message}", line=mistake.line, message=mistake) if mistake.line else str(mistake)
        if mistake.grade == "limit":
            self.exit_code = GAVE_UP
        super().__init__(f"{path_of_stop(path, listing)}: {self.text}")


def path_of_stop(path: str, listing: Listing | None) -> str:
    """The file that a mistake's line is in. `path` is the main file."""
    return listing.files[listing.stop.file].name if listing and listing.stop and listing.stop.file else path


def follow(
    assignment: Assignment,
    demand: Callable[[Rules], Plan],
    progress: Callable[[FollowStage], object] = lambda _stage: None,
) -> Generator[None, None, Followed]:
    """`demand` says what is asked of a run on the level that the program turns out to search."""
    progress("building")
    yield
    return (yield from ProgramFollower(assignment, demand, progress).follow())


class ProgramFollower:
    def __init__(
        self, assignment: Assignment, demand: Callable[[Rules], Plan], progress: Callable[[FollowStage], object]
    ) -> None:
        self._assignment, self._demand, self._progress = assignment, demand, progress
        self._sources = ProgramSources.read(assignment.path, assignment.options.encoding)
        self._reads_input = reads_input(self._sources.text)
        self._keyboard = assignment.keyboard if self._reads_input and not assignment.level else None
        self._answers = PromptAnswers()
        self._mazes_in = lru_cache(maxsize=8)(self._read_mazes)
        level = assignment.level
        self._given = read_mazes(level[1], level[0], assignment.options) if level else []

    def follow(self) -> Generator[None, None, Followed]:
        assignment = self._assignment
        if self._keyboard and not self._keyboard.show:
            self._keyboard.listen()
            yield
        with ScratchCopy(self._sources, assignment.arguments) as scratch:
            try:
                launch = yield from self._build(scratch)
            except Mistake as mistake:
                raise self._unfollowed(mistake, getattr(mistake, "file", 0)) from None
            self._progress("running")
            best = yield from self._best_attempt(scratch, launch)
        self._progress("reading")
        printed = "" if self._keyboard and self._keyboard.show else best.printed
        if gap := gap_in_search(best.record, best.finding):
            message = _(
                "cannot follow the search: Clew could not add its recording to this line, which may be part of it. "
                "Try writing the line in a plainer way"
            )
            raise self._unfollowed(Mistake(message, gap.last, "error"), gap.file, printed)
        judged = yield from self._judge(best)
        if not judged:
            file = (best.record.failure or best.record.place.moment).file
            raise self._unfollowed(self._why_not(best), file, printed)
        notes = list(judged.notes)
        if assignment.level and self._given:
            ignored = islice(near_misses(self._given[0].level, only_rules=True), MOST_SHOWN)
            notes += [f"{assignment.level[0]}: {problem.message}" for problem in ignored]
        if self._answers.choices:
            notes.append(_("Clew chose {items} from the program's menu", items=listed(self._answers.choices)))
        replay = judged.verdict.replay._replace(listing=self._listing(judged.moments, judged.stop, tuple(notes)))
        return Followed(replace(judged.verdict, replay=replay), notes, judged.format, printed)

    def _build(self, scratch: ScratchCopy) -> Generator[None, None, Launch]:
        assignment, files = self._assignment, tuple(self._sources.texts)
        encoding = assignment.options.encoding
        project = Project(scratch.folder, scratch.work, files, scratch.arguments, assignment.python, encoding)
        recorder = recorder_for(language_of(assignment.path))
        readable = [*recorder.tools(project), *assignment.allowed]
        yield
        is_confined = assignment.is_confined and can_confine()
        launch = launch_in(scratch, assignment.seconds, readable if is_confined else None)
        return (yield from recorder.build(project, launch))

    def _best_attempt(self, scratch: ScratchCopy, launch: Launch) -> Generator[None, None, FollowAttempt]:
        """Tries the forms of input in turn, until the program is seen to search the maze."""
        keyboard = self._keyboard
        if keyboard and (keyboard.show or not keyboard.is_closed):
            live = yield from self._run(scratch, launch, keyboard, False)
            if keyboard.show or not keyboard.is_closed or (live.finding.has_steps and not live.starved):
                return live
        forms = self._forms()
        attempt = partial(self._attempt, scratch, launch, may_misread=len(forms) > 1)
        best = yield from attempt(forms[0])
        if best.finding.is_conclusive or not self._reads_input:
            return best
        answers = PromptAnswers.to(best.printed, has_maze=bool(forms[0].strip()))
        tries = [(PromptAnswers(), form) for form in forms[1:]]
        if answers.before and (self._given or not (best.finding.has_steps or best.finding.is_seen)):
            answered = [(answers, form) for form in forms]
            tries = answered if answers.choices else [*answered[:1], *tries, *answered[1:]]
        for answers, form in tries:
            tried = yield from attempt(answers.around(form))
            has_reason = answers.choices and _has_a_better_reason(tried, best)
            if tried.finding.is_conclusive or tried.finding.worth > best.finding.worth or has_reason:
                best, self._answers = tried, answers
            if tried.finding.is_conclusive or tried.finding.other_grid:
                break
        return best

    def _attempt(
        self, scratch: ScratchCopy, launch: Launch, given: bytes, may_misread: bool
    ) -> Generator[None, None, FollowAttempt]:
        attempt = yield from self._run(scratch, launch, given, may_misread)
        has_no_prompt = attempt.finding.has_steps and not attempt.printed.rpartition("\n")[2]
        if attempt.starved and (has_no_prompt or asks_for_enter(attempt.printed)):
            if (yield from reason_to_stop(attempt.finding, attempt.record)):
                return attempt
            again = yield from self._run(scratch, launch, given + ENTERS, may_misread)
            if again.finding.has_steps and not again.ending and again.finding.worth >= attempt.finding.worth:
                return again
        return attempt

    def _run(
        self, scratch: ScratchCopy, launch: Launch, given: bytes | Keyboard, may_misread: bool
    ) -> Generator[None, None, FollowAttempt]:
        scratch.prepare(bytes(given.typed) if isinstance(given, Keyboard) else given)
        run = RecordedRun(launch, given, self._clues, lambda asks: self._progress("asking" if asks else "running"))
        return run.attempt(may_misread)

    def _forms(self) -> list[bytes]:
        """The inputs to try, the likeliest first."""
        if not self._assignment.level:
            return [self._typed]
        data, maze = self._assignment.level[1], self._given[0]
        is_foreign = maze.format != "clew" or not maze.is_sure or not data.startswith((b";", b"#", b".", b"S"))
        forms = inputs_for(maze.level, self._sources.text, data if is_foreign and b"{" not in data else None)
        return forms[: MOST_INPUTS if self._reads_input else 1]

    @property
    def _typed(self) -> bytes:
        return bytes(self._keyboard.typed) if self._keyboard else self._assignment.typed

    def _clues(self) -> Clues:
        """The mazes that can be read without running the program."""
        text = self._sources.text
        mazes = self._given or [*self._mazes_in(self._typed), *self._mazes_in(text.encode())]
        return Clues(mazes, bool(self._given), text, self._assignment.options)

    def _read_mazes(self, data: bytes) -> list[ProgramMaze]:
        options = copy(self._assignment.options)
        options.encoding = None
        with suppress(LevelError):  # the run may still show a maze
            return read_mazes(data, self._assignment.path, options) if data.strip() else []
        return []

    def _judge(self, attempt: FollowAttempt) -> Generator[None, None, JudgedSearch | None]:
        level = self._assignment.level
        name = Path(level[0] if level else self._assignment.path).stem

        def demand(rules: Rules) -> Plan:
            return self._demand(Rules(rules.level.with_setting("title", rules.level.title or name)))

        def judge(ending: Mistake | None) -> Generator[None, None, JudgedSearch | None]:
            return verdict_of(attempt.finding, attempt.record, ending, attempt.printed, self._sources.main.name, demand)

        judged = yield from judge(attempt.ending)
        if judged and attempt.starved:
            verdict = judged.verdict
            # If every step was right and the search is only unfinished, the lack of input is what ended it.
            if verdict.grade == "wrong" and verdict.steps >= len(judged.moments) and not verdict.is_past_exit:
                is_cut_short = not verdict.bug or attempt.reads_between(judged.moments)
                return (yield from judge(attempt.starved)) if is_cut_short else judged
        return judged

    def _why_not(self, attempt: FollowAttempt) -> Mistake:
        finding, ending = attempt.finding, attempt.ending or attempt.starved
        if finding.why_not and not (attempt.starved and not finding.has_steps):
            return Mistake(finding.why_not, None, "error")
        message = str(ending or finding.glimpse) or _(
            "cannot follow the search. Clew looked for cells that lead through a maze from one to the next: in a stack "
            "or a queue (a list, a linked list, or an array with an index), in the arguments of a recursive function, "
            "and as marks in a grid or a set. It found none"
        )
        if advice := self._advice(attempt):
            message = f"{message}. {advice}"
        return Mistake(message, ending.line, ending.grade) if ending else Mistake(message, None, "error")

    def _advice(self, attempt: FollowAttempt) -> str:
        """What the user could give a program that made no steps."""
        assignment = self._assignment
        if "ModuleNotFoundError" in str(attempt.ending):
            return _("If another Python has that package, name it with --python PATH")
        if assignment.is_confined and can_confine() and (path := far_file(self._sources, assignment.allowed)):
            return _("The program is confined to a copy of its folder. To let it read {path}, use --allow", path=path)
        if self._reads_input and self._given:
            return _("If the program reads its maze in a form of its own, leave LEVEL out and add < INPUT.txt")
        if self._reads_input and not self._typed.strip() and (attempt.starved or not self._clues().mazes):
            return _("If the program reads its maze, give it a LEVEL, or add < INPUT.txt")
        return ""

    def _unfollowed(self, mistake: Mistake, file: int, printed: str = "") -> Unfollowed:
        listing = self._listing((), Moment(mistake.line, file=file) if mistake.line else None)
        return Unfollowed(self._assignment.path, listing, mistake, printed)

    def _listing(self, moments: tuple[Moment, ...], stop: Moment | None, notes: tuple[str, ...] = ()) -> Listing:
        main, *others = self._sources.listed()
        return Listing(main.name, main.lines, moments, stop, notes, tuple(others))


def _has_a_better_reason(tried: FollowAttempt, best: FollowAttempt) -> bool:
    """Once its menu is answered, a program may show a search that is refused for a reason of its own."""
    got_further = tried.finding.why_not or not (tried.starved or tried.ending)
    return bool(got_further and (best.starved or best.ending) and not best.finding.has_steps)
