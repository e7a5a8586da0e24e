from tests.support import CASES

MARKING = CASES / "marking"


def test_a_race_makes_its_demand_of_students_only(launch):
    game = launch("race", MARKING / "level.txt", "--solver", MARKING / "pop-then-push.py", "--expect", "queue")
    student, rival = game.screen.playback.solver_runs
    game.until(lambda: student.is_ready)
    assert "a queue run is expected" in student.run.plan.mistake and not rival.run.plan.mistake


def test_a_race_with_no_student_can_expect_nothing(clew):
    result = clew("race", "dead-end", "--expect", "queue")
    assert result.code == 2 and "a run of your own" in result.err
