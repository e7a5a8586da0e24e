from tests.follow.test_programs import HEAD, STACK


def test_a_program_is_shown_with_its_lines_and_run_again_when_saved(launch, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(HEAD + STACK.replace("    if new:", "    count = len(new)\n    if new:"))
    game = launch("watch", "--program", path)

    def plan():
        return game.screen.run.plan

    game.until(lambda: plan().tape)
    assert [moment.line for moment in plan().listing.moments[:5]] == [5, 11, 11, 11, 13]
    assert ("count", "2") in plan().listing.after(2).variables
    path.write_text(HEAD + "if")
    game.until(lambda: "SyntaxError" in plan().mistake)
    assert plan().listing.stop.line == 5
    path.write_text((HEAD + STACK).replace("S..#...", "S......"))
    game.until(lambda: plan().tape)
    assert plan().rules.level.row(0) == b"S......" and not plan().mistake
