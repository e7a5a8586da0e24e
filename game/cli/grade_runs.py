"""Running every submission on every level, several at a time."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from game.classroom.grading import Grader
from game.classroom.scores import Attempt, Mark
from game.classroom.students import Submission
from game.cli.own import demanded_plan
from game.cli.progress import with_progress
from game.maze.level import Level
from game.maze.rules import Rules
from game.text import _


def run_all(
    args: argparse.Namespace, grader: Grader, submissions: list[Submission], levels: dict[str, Level]
) -> list[Attempt]:
    def grade(submission: Submission, name: str) -> Mark:
        return grader.grade(submission, name, demanded_plan(args, Rules(levels[name])))

    pool = ThreadPoolExecutor(args.jobs)
    try:
        built = list(with_progress(pool.map(grader.prepare, submissions), len(submissions), _("Building")))
        runs = list(product(built, levels))
        attempts = [Attempt(submission, []) for submission in submissions]
        marks = with_progress(pool.map(grade, *zip(*runs, strict=True)), len(runs), _("Grading"))
        for number, mark in enumerate(marks):
            attempts[number // len(levels)].add(mark)
        return attempts
    finally:
        grader.cancelled.set()
        pool.shutdown(cancel_futures=True)
