"""Updates the .po and .mo files. With `--check` it changes nothing, and fails on any fault."""

import argparse

from tools.catalogues.faults import faults
from tools.catalogues.files import FOLDER, blank, compiled, read, updated
from tools.catalogues.meanings import without_context
from tools.catalogues.messages import template


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.catalogues", description=__doc__)
    parser.add_argument("languages", nargs="*", help="such as es; a new one gets a new file (default: all)")
    parser.add_argument("--check", action="store_true", help="list missing, stale and broken translations")
    args = parser.parse_args()
    messages = template()
    unclear = list(without_context(messages))
    for fault in unclear:
        print(fault)
    found = len(unclear)
    for path in [FOLDER / f"{language}.po" for language in args.languages] or sorted(FOLDER.glob("*.po")):
        binary = path.with_suffix(".mo")
        if not args.check:
            path.write_bytes(updated(read(path) if path.exists() else blank(path.stem), messages))
            binary.write_bytes(compiled(read(path)))
        catalogue = read(path)
        own = list(faults(catalogue, messages))
        if not binary.exists() or binary.read_bytes() != compiled(catalogue):
            own.append(f"stale: {binary.name}; run python -m tools.catalogues")
        for fault in own if args.check else ():
            print(f"{path.name}: {fault}")
        print(f"{path.name}: {len(messages)} messages, {len(own)} to fix")
        found += len(own)
    return 1 if args.check and found else 0


if __name__ == "__main__":
    raise SystemExit(main())
