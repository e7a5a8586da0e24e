"""python -m tests.follow.generated COUNT: follows that many generated programs, and counts the right answers."""

import argparse
import sys
import tempfile
import traceback
from collections import Counter
from itertools import count, islice
from pathlib import Path

from tests.follow.generated.comparing import Outcome, compare
from tests.follow.generated.recipes import LANGUAGES, language_for
from tests.follow.generated.twins import generate

KINDS = ("right", "refused", "wrong")


def try_seed(seed, kept):
    truth, folder = generate(seed), kept / str(seed)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        outcome = compare(truth, folder)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        outcome = Outcome("wrong", f"crash: {error!r} at {place.filename}:{place.lineno}")
    (folder / "truth.log").write_text("\n".join([str(truth.recipe), *truth.printed, truth.verdict.text, ""]))
    if outcome.kind != "right":
        print(f"{outcome.kind} {seed} ({truth.recipe}): {outcome.cause}", flush=True)
    return outcome.kind


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--language", choices=LANGUAGES, help="skip the seeds of other languages")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep each program and its true steps in DIR/SEED")
    args = parser.parse_args()
    seeds = (seed for seed in count(args.first) if args.language in (None, language_for(seed)))
    counts = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            for seed in islice(seeds, args.count):
                kind = try_seed(seed, args.keep or Path(scratch))
                counts.update([(language_for(seed), kind), ("all", kind)])
        except KeyboardInterrupt:
            print("interrupted")
    print(f"{'':8}" + "".join(f"{kind:>9}" for kind in KINDS))
    for language in (*LANGUAGES, "all"):
        print(f"{language:8}" + "".join(f"{counts[language, kind]:9}" for kind in KINDS))
    if counts["all", "refused"] or counts["all", "wrong"]:
        print("To repeat one: python -m tests.follow.generated 1 --first SEED --keep DIR")
    return bool(counts["all", "wrong"])


if __name__ == "__main__":
    sys.exit(main())
