"""`python -m catalogues` updates the .po files; with `--check` it changes nothing, and fails on any fault."""

import argparse

from babel.messages.catalog import Catalog

from catalogues.faults import faults
from catalogues.files import FOLDER, read, updated
from catalogues.messages import template


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m catalogues", description=__doc__)
    parser.add_argument("languages", nargs="*", help="such as es; a new one gets a new file (default: all)")
    parser.add_argument("--check", action="store_true", help="list missing, stale and broken translations")
    args = parser.parse_args()
    messages, found = template(), 0
    for path in [FOLDER / f"{language}.po" for language in args.languages] or sorted(FOLDER.glob("*.po")):
        if not args.check:
            path.write_bytes(updated(read(path) if path.exists() else Catalog(path.stem), messages))
        own = list(faults(read(path), messages))
        for fault in own if args.check else ():
            print(f"{path.name}: {fault}")
        print(f"{path.name}: {len(messages)} messages, {len(own)} to fix")
        found += len(own)
    return 1 if args.check and found else 0


if __name__ == "__main__":
    raise SystemExit(main())
