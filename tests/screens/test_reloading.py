import pytest


@pytest.mark.parametrize("rule", ["; thread: tight", "; corners: cut"])
def test_a_rule_that_is_added_to_the_file_comes_into_force(launch, level_file, rule):
    game = launch(level_file("; moves: 8", "S...", "...E"))
    game.press("right")
    level_file("; moves: 8", rule, "S...", "...E")
    game.until(lambda: "read again" in game.app.notice, seconds=10)
    assert game.screen.walk.rules.level.settings == game.screen.source.level.settings


def test_a_misspelt_rule_that_is_added_to_the_file_is_pointed_out(launch, level_file):
    game = launch(level_file("S...", "...E"))
    level_file("; thred: solid", "S...", "...E")
    game.until(lambda: "did you mean '; thread: solid'?" in game.app.notice, seconds=10)
