from game.view.panels.container import rows
from tests.support import CASES

MARKING = CASES / "marking"


def watched(launch, *flags):
    game = launch("watch", MARKING / "level.txt", *flags, "--speed", 1000)
    game.until(
        lambda: (
            game.screen.playback.at_end
            and game.screen.playback.solver_runs[0].is_ready
            and not game.screen.playback.solver_runs[0].shown.busy
        )
    )
    return game


def test_a_students_queue_is_shown_as_a_queue(launch):
    game = watched(launch, "--trace", MARKING / "queue.trace")
    assert game.screen._caption()[0] == "Solved: a route of 8 moves, found in 30 steps."
    run = game.screen.run
    game.screen.playback.seek(6)
    game.until(lambda: run.step == 6)
    assert game.screen._caption()[0] == "pop (2, 3): it has waited longest."
    assert run.search.container_name == "queue"
    assert [run.plan.rules.cell(entry.state) for entry in rows(run.search, 0)] == [(1, 2), (1, 4)]


def test_the_window_makes_the_same_demand(launch):
    game = watched(launch, "--solver", MARKING / "pop-then-push.py", "--expect", "backtracking")
    assert game.screen._caption()[0] == "It is a worklist run, but a backtracking run is expected"
