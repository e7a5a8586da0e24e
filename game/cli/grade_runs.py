"""Running every submission on every level, several at a time."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from game.cli.own import demanded_plan
from game.cli.progress import with_progress
from game.judge.verdict import Verdict
from game.marking.grading import Grader
from game.marking.scores import Attempt
from game.maze.level import Level
from game.maze.rules import Rules
from game.students.submission import Submission
from game.text import _


def run_all(
    args: argparse.Namespace, grader: Grader, submissions: list[Submission], levels: dict[str, Level]
) -> list[Attempt]:
    """Only `workers` run programs. Each thread of `markers` takes one submission through its levels and probes."""
    workers, markers = ThreadPoolExecutor(args.jobs), ThreadPoolExecutor(args.jobs + 1)
    demand = demanded_plan(args, Rules(next(iter(levels.values()))))

    def run(submission: Submission, level: Level) -> Verdict:
        return grader.run(submission, demanded_plan(args, Rules(level)))

    def mark(submission: Submission) -> Attempt:
        verdicts = dict(zip(levels, workers.map(partial(run, submission), levels.values()), strict=True))
        attempt = Attempt(submission, [])
        for each in workers.submit(grader.marks, submission, verdicts, demand).result():
            attempt.add(each)
        return attempt

    try:
        built = list(with_progress(workers.map(grader.prepare, submissions), len(submissions), _("Building")))
        attempts = with_progress(markers.map(mark, built), len(built), _("Grading"))
        return [Attempt(given, attempt.marks) for attempt, given in zip(attempts, submissions, strict=True)]
    finally:
        grader.cancelled.set()
        markers.shutdown(wait=False, cancel_futures=True)
        workers.shutdown(cancel_futures=True)
        markers.shutdown()
