import hashlib
import shlex
from datetime import date, timedelta

import pytest

import clew as library
from game.base.jobs import finish
from game.formats.plain import write_level
from game.generate.puzzles import KINDS, ROTATION, daily, endless_puzzle, find_puzzle
from game.maze.problems import find_problems
from tests.generate.figures import bare_par, has_traps, par
from tests.support import best, trials

PINNED = {
    "ice": "ae6dd8e2f91c",
    "arrows": "229ccff5cdc3",
    "gates": "ab98c417d6ce",
    "minotaur": "0fde5a735740",
    "thread": "7bcb1a1a057f",
    "solid": "caf5b1322e4a",
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_a_real_puzzle_and_always_the_same_one(kind):
    """Levels record their seeds, so a change to a digest breaks what users have stored."""
    levels = [find_puzzle(kind, seed) for seed in (1, 20270131)]
    for level in levels:
        assert not find_problems(level) and 3 * par(level) >= 4 * bare_par(level)
        assert has_traps(level) or kind == "gates"
    assert hashlib.sha256(b"".join(level.tiles for level in levels)).hexdigest()[:12] == PINNED[kind]


def test_the_command_and_the_library_make_the_puzzle_that_its_file_names(clew):
    text = write_level(library.generate(puzzle="thread", seed=7)).decode()
    command = next(line for line in text.splitlines() if line.startswith("; generated: clew "))
    assert "; thread: tight" in text and clew(*shlex.split(command)[3:]).out == text


@pytest.mark.parametrize("flag", ["size=21x31", "algorithm=backtracker", "coins=2", "moves=8"])
def test_a_puzzle_refuses_a_flag_that_it_would_ignore(clew, flag):
    result = clew("generate", "--puzzle=ice", f"--{flag}")
    assert result.code == 2 and f"leave out: {flag.partition('=')[0]}" in result.err


def test_an_unknown_kind_is_refused_with_the_known_ones():
    with pytest.raises(library.ClewError, match="ice, arrows"):
        library.generate(puzzle="lava")


def test_each_day_and_each_number_has_its_own_puzzle_and_the_kinds_take_turns():
    days = [daily(date(2026, 12, 29) + timedelta(count)) for count in range(400)]
    for recipes in (days, [endless_puzzle(number) for number in range(1, 401)]):
        assert len(set(recipes)) == 400 and {recipe.kind for recipe in recipes[:5]} == set(ROTATION)
    assert days[33].command == "clew generate --puzzle gates --seed 20270131"


def test_the_daily_and_endless_puzzles_that_people_have_played_stay_the_same():
    """The digests are those of the first release."""
    first, last = date(2020, 1, 1), date(2027, 1, 2)
    recipes = [daily(first + timedelta(count)) for count in range((last - first).days + 1)]
    recipes += [endless_puzzle(number) for number in range(1, 1001)]
    assert hashlib.sha256("\n".join(recipe.command for recipe in recipes).encode()).hexdigest()[:12] == "e2d7aa40ac86"
    assert hashlib.sha256(finish(daily(last).make()).tiles).hexdigest()[:12] == "5edecb7342e1"


@pytest.mark.parametrize("seed", trials(6))
def test_a_solid_puzzle_cannot_be_won_with_a_tight_thread(seed):
    level = library.generate(puzzle="solid", seed=seed)
    assert best(level) and best(level.with_setting("thread", "tight")) is None
