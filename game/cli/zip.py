"""clew zip"""

import argparse
import os

from game.base.errors import OK, ClewError
from game.base.jobs import finish
from game.base.words import tell
from game.cli.output import add_output, check_output, write_output
from game.formats.level_files import is_level_name, is_pack, resolve
from game.library.packs import expand_levels
from game.packs.contents import choose_contents
from game.packs.details import TEXTS, Details
from game.packs.reading import details_of
from game.packs.zipping import zipped
from game.text import _, ngettext

MOST_NAMED = 100
EXAMPLES = """\
  clew zip my-pack -o my-pack.zip
  clew zip first.txt second.txt third.txt -o week-1.zip --title "Week 1" --author Ana
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help=_("a pack, or levels in the order of play"))
    add_output(parser, _("the .zip to write"), required=True)
    parser.add_argument("--title", help=_("in place of the pack's own"))
    parser.add_argument("--author", help=_("in place of the pack's own"))
    parser.add_argument("--description", help=_("in place of the pack's own"))


def run(args: argparse.Namespace) -> int:
    names = expand_levels(args.paths)
    check_output(args, names)
    levels = [resolve(name) for name in names]
    for path in levels:
        if not os.path.isfile(path):
            raise ClewError(_("{name}: no such file", name=path))
        if not is_level_name(os.path.basename(path)):
            raise ClewError(_("{name}: a pack would pass over this file; `clew convert` makes it a level", name=path))
    details, folder, named_after = Details(), "", os.path.splitext(args.output)[0]
    if len(args.paths) == 1 and is_pack(pack := resolve(args.paths[0])):
        details, named_after = details_of(pack), pack
        folder = pack if os.path.isdir(pack) else os.path.dirname(levels[0])
    details = details._replace(title=details.title or os.path.basename(os.path.abspath(named_after)))
    details = details._replace(**{key: text for key in TEXTS if (text := getattr(args, key)) is not None})
    contents = choose_contents(args.paths[0], levels, folder, os.path.abspath(args.output))
    write_output(args, finish(zipped(contents, details)))
    tell(ngettext("{path}: {count:,} level", "{path}: {count:,} levels", len(contents.levels), path=args.output))
    for remark in contents.remarks(MOST_NAMED):
        tell(remark)
    return OK
