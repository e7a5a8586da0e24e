"""Every word of a web game, in the current language. The script fills in the fields that are left in braces."""

from game.maze.directions import JUMP, NAMES
from game.text import _, ngettext, pgettext


class _OpenCount(int):
    """A count that chooses the form of a plural, and leaves its field for the script to fill in."""

    def __format__(self, form: str) -> str:
        return "{count}"


def game_words() -> dict[str, object]:
    trapped = {
        form: ngettext(
            "There is no way out from here. Undo {count:,} move.",
            "There is no way out from here. Undo {count:,} moves.",
            _OpenCount(count),
        )
        for form, count in (("one", 1), ("other", 2))
    }
    steps = [_("Go {direction}.", direction=_(name)) for name in NAMES[:JUMP]]
    return {
        "title": "{name} - Clew",
        "titleSolved": _("{name} - solved in {moves} moves - Clew", name="{name}", moves="{moves}"),
        "titleNoRoute": _("{name} - no route - Clew", name="{name}"),
        "tagline": _("Clew is a maze game in which your thread is a stack."),
        "howKeys": _("Walk to the exit with the arrow keys or WASD, or click a cell."),
        "howTouch": _("Swipe or tap to move."),
        "levels": _("Levels"),
        "undo": _("Undo"),
        "redo": _("Redo"),
        "restart": _("Restart"),
        "hint": _("Hint"),
        "solve": _("Auto-solve"),
        "jump": _("Jump"),
        "wait": _("Wait"),
        "next": _("Next level"),
        "again": _("Again"),
        "close": _("Close"),
        "play": pgettext("playback", "Play"),
        "pause": _("Pause"),
        "step": _("Step"),
        "stepBack": _("Step back"),
        "slower": _("Slower"),
        "faster": _("Faster"),
        "stop": _("Stop"),
        "stack": _("stack"),
        "zoomIn": _("Zoom in"),
        "zoomOut": _("Zoom out"),
        "thread": pgettext("length", "thread"),
        "par": _("par"),
        "helped": _("Helped: no stars"),
        "solved": _("Solved!"),
        "length": _("Your thread is {length} long.", length="{length}"),
        "atPar": _("That is par."),
        "parIs": _("Par is {par}.", par="{par}"),
        "withHelp": _("With help, it counts as finished, but has no stars and sets no record."),
        "newBest": _("A new best."),
        "best": _("Your best is {cost}.", cost="{cost}"),
        "caught": _("The Minotaur caught you. Undo that move."),
        "exitShut": _("The exit opens once you hold every coin: {left} to go.", left="{left}"),
        "noRoute": _("No good move is left: there is no route from here."),
        "trapped": trapped,
        "hints": [*steps, _("Jump through the portal."), _("Wait a turn.")],
        "directions": [_(name) for name in NAMES],
        "restarted": _("You are back at the start. Undo takes the restart back."),
        "unrestarted": _("The restart is undone."),
        "resumed": _("You are back where you stopped. Restart to begin again."),
        "stars": [_("{count} of {total} stars", count=count, total=3) for count in range(4)],
    }
