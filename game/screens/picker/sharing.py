"""Share: a pack as a zip for people who have Clew, or as a web game for those who do not."""

import os
from collections.abc import Generator
from functools import partial
from importlib import import_module
from pathlib import Path

from game.base.files import write_atomic
from game.base.task import in_thread
from game.formats.reader import read_file
from game.formats.source import Options
from game.maze.level import Level
from game.packs.details import Details
from game.packs.names import free_name, slug
from game.packs.reading import pack_files
from game.play.campaign import worlds
from game.screens.core.screen import Host
from game.screens.dialogs.browser import ask_where_to_write
from game.screens.dialogs.panels import Dialog, ask, cancel_button, wait_for
from game.screens.picker.packs import Pack
from game.text import _, ngettext
from game.view.panels.dialogs import DialogForm, Field
from game.view.theme import Theme
from game.view.widgets import Action

MOST_NAMED = 8  # of the files that were left out

# A job that writes the file. It returns the number of levels in it, and remarks on what was left out.
SharingJob = Generator[None, None, tuple[int, list[str]]]


def ask_to_share(app: Host, pack: Pack, details: Details, options: Options | None) -> None:
    kinds = {"zip": _("zip"), "game": _("web game")}
    if pack.section == "campaign":
        kinds["campaign"] = _("web game, all worlds")
    kind = Field.choosing(_("What"), "zip", kinds)

    def choose_file() -> None:
        title, folders = details.title, [(details.title, pack.folder)]
        if kind.value == "campaign":
            title, folders = _("Campaign"), [(world.name, world.folder) for world in worlds()]
        if kind.value == "zip":
            suffix, job = ".zip", partial(_write_zip, pack.folder, details)
        else:
            suffix, job = ".html", partial(_write_game, title, folders, options, app.theme)

        def write(path: Path, replace: bool) -> None:
            wait_for(app, _("Writing {name}…", name=path.name), job(path, replace), partial(_report, app, path))

        ask_where_to_write(app, free_name(os.getcwd(), slug(title) or "pack", suffix), write, suffix)

    text = _("A zip opens in Clew. A web game is one file that plays in a browser, with nothing to install.")
    buttons = [Action("share", _("Share…"), run=choose_file), cancel_button()]
    app.show(Dialog(app, DialogForm(_("Share “{name}”", name=pack.name), text, [kind], buttons)))


def _report(app: Host, path: Path, result: tuple[int, list[str]]) -> None:
    count, remarks = result
    saved = ngettext("Saved {count:,} level in {path}", "Saved {count:,} levels in {path}", count, path=path)
    if remarks:
        ask(app, path.name, "\n".join([saved, *remarks]), Action("ok", _("OK")))
    else:
        app.tell(saved)


def _write_zip(folder: str, details: Details, path: Path, replace: bool) -> SharingJob:
    """Lists the folder again in full, because the picker's own list has a limit."""
    from game.packs.contents import choose_contents
    from game.packs.zipping import zipped

    output = os.path.abspath(path)
    contents = yield from in_thread(lambda: choose_contents(folder, pack_files(folder), folder, output), wait=0.02)
    write_atomic(path, (yield from zipped(contents, details)), replace=replace)
    return len(contents.levels), contents.remarks(MOST_NAMED) if contents.left_out or contents.mazes_only else []


def _write_game(
    title: str, folders: list[tuple[str, str]], options: Options | None, theme: Theme, path: Path, replace: bool
) -> SharingJob:
    yield from in_thread(lambda: import_module("game.view.export.game_file"))  # it takes several frames to import
    from game.view.export.game_file import GameFile

    def read(file: str) -> tuple[str, Level]:
        return file, read_file(file, options or Options()).level

    game = yield from in_thread(lambda: GameFile(title, [(name, pack_files(each)) for name, each in folders], read))
    count = yield from game.write(path, theme, replace)
    if not (missing := len(game.left_out)):
        return count, []
    heading = ngettext("{count:,} level was left out", "{count:,} levels were left out", missing)
    return count, [heading, *game.left_out[:MOST_NAMED]]
