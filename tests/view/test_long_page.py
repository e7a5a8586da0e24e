import clew
from game.base.jobs import finish
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.view.export import page
from game.view.theme import load_theme


def test_a_very_long_run_is_not_run_again_for_its_frames(monkeypatch):
    room = clew.parse(["S......#E", *[".......##"] * 6])
    steps_to_run = []

    def add(frames, shown):
        run = shown.run
        steps_to_run.append(run.step - max([0, *(step for step in run.checkpoint_steps if step <= run.step)]))
        frames.sizes.append(run.search.size)

    monkeypatch.setattr(page, "LONG_RUN", 100_000)
    monkeypatch.setattr(page.Frames, "add", add)
    finish(page.Page(Plan(Rules(room), "textbook", max_steps=200_000), "", load_theme("dark")).html())
    assert len(steps_to_run) > 100 and sum(steps_to_run) < 2000
