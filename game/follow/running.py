"""Running a program under its recorder, to its end or until there is nothing more to learn from it."""

import os
import re
import signal
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from game.follow.endings import FailingExitCode, lack_of_window, too_long
from game.follow.executables import static_bytes
from game.follow.inference import Clues, Finding, infer
from game.follow.keyboard import InputPipe, Keyboard
from game.follow.prompts import asks_for_enter
from game.follow.record import Call, ProgramRecord
from game.follow.scratch import ScratchCopy
from game.follow.verdicts import reason_to_stop, stopped_at
from game.judge.verdict import Mistake
from game.runs.listing import Moment
from game.students.failures import OUT_OF_MEMORY, failure, past_limit
from game.students.process.child import Child
from game.students.process.confinement import bare_environment, confinement_for, why_unconfinable
from game.students.process.launch import MEMORY, Launch, patience_for, shell_word
from game.text import _

# A program that is still running is looked at after so many events, and then at ever longer intervals. Events are
# counted because seconds would make the verdict depend on the computer.
FIRST_LOOK, LOOK_GROWTH = 80_000, 4  # Most searches of a lesson's maze are over before the first.
LOOK_AT_A_GUESS = 20_000
# Any run may have so many events for each second of the time limit. One that gets far has more for each cell that it
# reads, up to as many as Clew can take in and study in that time.
EVENTS_A_SECOND, MOST_EVENTS_A_SECOND = 35_000, 120_000
EVENTS_A_CELL = 150
EVENTS_TO_READ_A_CELL = 20
SPARE_READS = 200  # A program that reads so many times more than its input allows is past the end of it.
INPUT_EVENT, CUT_EVENT = '["input"]', '["cut"]'
END_OF_INPUT = re.compile(r"\b(?:EOFError|NoSuchElementException)\b")
PAUSE = 0.1  # seconds of silence after which a program that began to read is taken to be waiting
PIPE_SECONDS = 5.0  # A pipe that keeps the program waiting for so long is taken to have ended.
TYPING_SECONDS = 86_400.0
FEW_ENTERS = 5


@cache
def can_confine() -> bool:
    return not why_unconfinable()


def _events_in(seconds: float, rate: int) -> int:
    return max(LOOK_AT_A_GUESS, int(seconds * rate))


def _cells_read(record: ProgramRecord) -> int:
    """The most places at which any one container was looked up."""
    return max((len({look.key for look in lookups.looks}) for lookups in record.lookups.values()), default=0)


def launch_in(copy: ScratchCopy, seconds: float, readable: Iterable[str] | None) -> Launch:
    """A launch that still lacks its command. It is confined, unless `readable` is None."""
    folder = str(copy.folder)
    settings = {"CLEW_MOST_EVENTS": str(_events_in(seconds, MOST_EVENTS_A_SECOND))}
    libraries = [os.path.abspath(path) for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path]
    if libraries:
        settings["PYTHONPATH"] = os.pathsep.join(libraries)
    if readable is None:
        environment = {**os.environ, **dict.fromkeys(("TMPDIR", "TEMP", "TMP", "PWD"), folder), **settings}
        return Launch([], seconds, patience_for(seconds), environment, folder)
    paths = [path for path in (*readable, *libraries, str(copy.top)) if os.path.exists(path)]
    tools = " ".join(shell_word(path) for path in paths if os.path.isfile(path))
    confinement = confinement_for(tools, paths, [])
    return Launch([], seconds, patience_for(seconds), bare_environment(folder) | settings, folder, confinement)


def _without_repeats(printed: str) -> str:
    """Leaves out the lines at the end that were all printed before, as a menu's are when it loops."""
    lines = printed.rpartition("\n")[0].split("\n")  # The last line may have been cut short.
    last_new = lines.index(next(reversed(dict.fromkeys(lines))))
    return "\n".join(lines[: last_new + 1]) + "\n" if any(lines) else printed[:1000]


def _has_searched_again(record: ProgramRecord, finding: Finding) -> bool:
    """Whether the function that made all the steps has returned, and a later call of it has returned too."""
    if not (search := finding.search):
        return False
    call = search.steps[0].place.call
    while call and call.ended and (call.ended < search.steps[-1].time or _is_recursive(call)):
        call = call.caller.call
    if not (call and call.ended):
        return False
    return any(later.function == call.function and later.begun > call.ended and later.ended for later in record.calls)


def _is_recursive(call: Call) -> bool:
    return bool(call.caller.call and call.caller.call.function == call.function)


@dataclass(frozen=True)
class FollowAttempt:
    record: ProgramRecord
    finding: Finding
    printed: str
    ending: Mistake | None = None  # a crash or a limit
    starved: Mistake | None = (
        None  # if it ended for lack of input or a window, which is no fault once its search is over
    )

    def reads_between(self, steps: Iterable[Moment]) -> bool:
        """Whether its last line, which found no input, is inside the search: steps came before each of two visits."""
        last, step_lines = self.record.place.moment, {(step.file, step.line) for step in steps}
        lines = ((place.moment.file, place.moment.line) for _time, place in self.record.places)
        is_read = (line not in step_lines for line in lines if line in step_lines or line == (last.file, last.line))
        return sum(pair == (False, True) for pair in pairwise(is_read)) > 1


class RecordedRun:
    """One run on one input. `clues` may change as more is typed, and `on_prompt` is told whether the user must type."""

    def __init__(
        self,
        launch: Launch,
        given: bytes | Keyboard,
        clues: Callable[[], Clues],
        on_prompt: Callable[[bool], object],
    ) -> None:
        self._keyboard = given if isinstance(given, Keyboard) else None
        self._show = self._keyboard.show if self._keyboard else None
        self._launch = replace(launch, patience=TYPING_SECONDS) if self._show else launch
        self._given, self._clues, self._on_prompt = given, clues, on_prompt
        self._record = ProgramRecord()
        self._printed: list[str] = []
        self._reads, self._spare_reads = 0, SPARE_READS
        self._earlier: Finding | None = None
        self._is_cut = False

    def attempt(self, may_misread: bool) -> Generator[None, None, FollowAttempt]:
        """With `may_misread` the input's form is a guess, so a run that finds no search is given up early."""
        record, next_look = self._record, LOOK_AT_A_GUESS if may_misread else FIRST_LOOK
        allowed = _events_in(self._launch.seconds, EVENTS_A_SECOND)
        most_work = 2 * _events_in(self._launch.seconds, MOST_EVENTS_A_SECOND)  # The recorder counts events alone.
        last_look = allowed / 2  # A later one would save less than it costs.
        is_reading, paused_at = False, -1
        with ExitStack() as stack:
            pipe = stack.enter_context(InputPipe(self._keyboard)) if self._keyboard else None
            child = Child(self._launch, pipe.outlet if pipe else self._typed, self._print, is_paced=True)
            for line in stack.enter_context(child).lines():
                if pipe:
                    pipe.pass_on()
                if line:
                    record.take(line)
                    self._reads += line.count(INPUT_EVENT)
                    self._is_cut |= line.endswith(f"{CUT_EVENT}]")
                    is_reading = line.endswith(f"{INPUT_EVENT}]")
                    if paused_at >= 0:
                        self._on_prompt(False)
                yield
                if line and self._is_past_its_input() and not (yield from self._is_still_searching()):
                    break
                if record.time > allowed or record.work > min(2 * allowed, most_work):
                    earned = EVENTS_A_CELL * _cells_read(record)
                    if earned < 1.1 * allowed or record.work > most_work:
                        self._is_cut = True
                        break
                    allowed = earned
                if next_look <= record.work <= last_look and not self._is_cut:
                    next_look = LOOK_GROWTH * record.work
                    if stopped := (yield from self._look(may_misread)):
                        return stopped
                elif line is None and record.time > paused_at and child.has_stalled(PAUSE if is_reading else 1):
                    paused_at = record.time
                    if stopped := (yield from self._look(may_misread=False)):
                        return stopped
                    self._ask()
                elif self._keyboard and not self._show and child.has_stalled(PIPE_SECONDS):
                    self._keyboard.is_closed = True
        ending = self._ending(child)
        if self._is_past_its_input() or (ending and END_OF_INPUT.search(str(ending)) and self._reads):
            message = _("the program asks for more input than it was given")
            starved = Mistake(message, ending.line if ending else record.place.moment.line or None, "error")
            printed = _without_repeats(self._output) if self._is_past_its_input() else self._output
            return FollowAttempt(record, (yield from self._infer(has_ended=True)), printed, starved=starved)
        finding = yield from self._infer(has_ended=not ending)
        if ending and (self._is_cut or child.limit in ("time", "output")):
            ending = too_long(record, finding) or ending
        return self._ended(finding, ending)

    def _ended(self, finding: Finding, ending: Mistake | None) -> FollowAttempt:
        starved = lack_of_window(self._record, finding, ending)
        return FollowAttempt(self._record, finding, self._output, None if starved else ending, starved)

    @property
    def _typed(self) -> bytes:
        return bytes(self._given.typed) if isinstance(self._given, Keyboard) else self._given

    @property
    def _output(self) -> str:
        return "".join(self._printed)

    def _print(self, text: str) -> None:
        self._printed.append(text)
        if self._show:
            self._show(text)

    def _is_past_its_input(self) -> bool:
        return self._reads > 2 * len(self._typed) + self._spare_reads  # Java may look at a number before it reads it.

    def _is_still_searching(self) -> Generator[None, None, bool]:
        """A search that reads a key after each step can do without the keys, so it goes on while it gets further."""
        earlier, finding = self._earlier, (yield from self._infer(has_ended=False))
        if not finding.has_steps or (earlier and finding.worth <= earlier.worth):
            return False
        self._earlier, self._spare_reads = finding, LOOK_GROWTH * self._reads
        return True

    def _ask(self) -> None:
        """The program waits. Clew presses Enter itself, and leaves any other answer to the user."""
        if not self._keyboard:
            return
        if asks_for_enter(self._output) and (self._show or not self._typed.strip()):
            # A program that waits after each step is answered ever further ahead, since each wait takes a moment.
            in_a_row = len(self._typed) - len(self._typed.rstrip(b"\n"))
            self._keyboard.typed += b"\n" * (in_a_row if in_a_row > FEW_ENTERS else 1)
            self._print("\n")
        else:
            self._keyboard.listen()
            self._on_prompt(bool(self._show))

    def _infer(self, has_ended: bool) -> Generator[None, None, Finding]:
        return infer(self._record, self._clues(), has_ended)

    def _look(self, may_misread: bool) -> Generator[None, None, FollowAttempt | None]:
        """The attempt so far, if the run need not go on."""
        finding = yield from self._infer(has_ended=False)
        reason = yield from reason_to_stop(finding, self._record)
        if not reason and _has_searched_again(self._record, finding):
            ended = yield from self._infer(has_ended=True)
            if _has_searched_again(self._record, ended):
                return self._ended(ended, None)
        cells = max((len(maze.level.tiles) for maze in self._clues().mazes), default=0)
        if not reason and may_misread and not finding.has_steps and self._record.time > EVENTS_TO_READ_A_CELL * cells:
            reason = stopped_at(self._record, _("it keeps running, but makes no steps"))
        return self._ended(finding, reason) if reason else None

    def _ending(self, child: Child) -> Mistake | None:
        record, launch = self._record, self._launch
        line = record.place.moment.line or None
        if self._is_cut:
            message = _("still running after all the work that --time-limit allows: an endless loop?")
            return stopped_at(record, message)
        if child.limit:
            return past_limit(child.limit, launch.seconds, launch.patience, line)
        if child.crash and not record.has_begun and (size := static_bytes(launch.command[0])) > MEMORY:
            message = _(
                "its global and static arrays take {size} MiB, and the memory limit is {limit} MiB; make them smaller",
                size=size >> 20,
                limit=MEMORY >> 20,
            )
            return Mistake(message, None, "limit")
        if not record.failure:
            ending = failure(child, bool(record.places)) if child.crash or child.exit_code else None
            if ending and child.exit_code and not child.crash and ending.grade == "error":
                return FailingExitCode(ending, child.exit_code)
            return ending
        kind, failed_on, cause, looked_at = record.failure[:4]
        if OUT_OF_MEMORY.search(cause + child.last_words.decode(errors="replace")):
            return past_limit("memory", launch.seconds, launch.patience, failed_on or line)
        if kind == "crash":
            name = signal.strsignal(signal.Signals[cause]) if cause in signal.Signals.__members__ else None
            cause = _("the program crashed: {cause}", cause=name or cause)
        return Mistake(cause, failed_on or line, "error", looked_at=looked_at)
