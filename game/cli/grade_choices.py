"""Says which of a student's solutions counted, and asks about the students who have no score yet."""

from collections.abc import Sequence

from game.base.words import tell
from game.marking.picking import pick_flag
from game.marking.scores import Result
from game.text import _, listed


def tell_of_choices(results: Sequence[Result]) -> None:
    for result in results:
        if not result.is_settled:
            continue
        best = result.best
        fields = {"student": result.student.name, "file": best.submission.main}
        if others := listed(attempt.submission.main for attempt in result.attempts if attempt is not best):
            tell(_("{student}: {file} counts, as it did at least as well as {others}", others=others, **fields))
        if passed_over := listed(result.student.passed_over):
            tell(_("{student}: {file} is marked, and not {others}", others=passed_over, **fields))


def ask_about_unsettled(results: Sequence[Result]) -> None:
    unsettled = [result for result in results if not result.is_settled]
    for result in unsettled:
        student = result.student
        if student.unread:
            tell(_("{student} has no score yet: {reason}", student=student.name, reason=student.unread))
        else:
            tell(_("{student} has no score yet: which of these solutions counts?", student=student.name))
        for attempt in result.solutions:
            if not attempt.submission.fault:
                flag = pick_flag(attempt.submission.path)
                tell(
                    "  "
                    + _("{flag}  passes {passed} of {count}", flag=flag, passed=attempt.passed, count=result.levels)
                )
    if any(not result.student.unread for result in unsettled):
        tell(_("Run grade again with --force, and add one of these flags for each student, or --pick best."))
