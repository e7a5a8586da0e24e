"""Going on from a level: to the next one, into the next world, and at last to the ending."""

from functools import partial

from game.play.campaign import campaign_paths, tally, worlds
from game.play.progress import Progress
from game.screens.core.opened_level import EndlessPuzzle, OpenedLevel, Source, as_saved
from game.screens.core.requests import Finale, Play
from game.screens.core.screen import Host
from game.screens.parts.opening import open_source
from game.text import _
from game.view.widgets import Action


def next_level_action(app: Host, opened: OpenedLevel) -> Action:
    """The action that goes on to the next level. It is disabled if there is none."""
    action = Action("next_level", _("Next level"), ("n",), partial(_play_next, app, opened), in_bar=True)
    if source := _next_source(opened):
        is_new_world = any(source == world.paths[0] for world in worlds())
        return action._replace(label=_("Next world")) if is_new_world else action
    if not opened.is_trial and opened.path == campaign_paths()[-1] and has_ending(app.progress):
        return action._replace(label=_("The ending"), run=partial(app.go, Finale(), replace=True))
    return action._replace(enabled=False, in_bar=False)


def has_ending(progress: Progress) -> bool:
    """The finale needs a win in the campaign's last level."""
    return not progress.is_new and tally(campaign_paths()[-1:], progress).is_complete


def reach_next_stage(progress: Progress, won: OpenedLevel) -> None:
    """The endless packs grow as they are won."""
    if isinstance(won.source, int):
        progress.reach_stage(won.source + 1)
    elif isinstance(won.source, EndlessPuzzle):
        progress.reach_puzzle(won.source.number + 1)


def _next_source(opened: OpenedLevel) -> Source | None:
    if isinstance(opened.source, int):
        return opened.source + 1
    if isinstance(opened.source, EndlessPuzzle):
        return EndlessPuzzle(opened.source.number + 1)
    return opened.following[0] if opened.following else None


def _play_next(app: Host, opened: OpenedLevel) -> None:
    def play(following: OpenedLevel) -> None:
        app.go(Play(following), replace=True)
        for number, world in enumerate(worlds(), 1):
            if following.path == world.paths[0]:
                app.tell(_("World {number}: {name}", number=number, name=world.name))

    if source := _next_source(opened):
        open_source(app, source, play, as_saved(opened.asked_with or opened.options), opened.following[1:])
