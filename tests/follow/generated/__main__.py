"""python -m tests.follow.generated COUNT: follows that many generated programs, and counts the right answers."""

import argparse
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path

from tests.follow.generated.comparing import try_seed
from tests.follow.generated.recipes import LANGUAGES, language_for

KINDS = ("right", "refused", "wrong")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--language", choices=LANGUAGES, help="skip the seeds of other languages")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep each program and its true steps in DIR/SEED")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="follow N programs at a time")
    args = parser.parse_args()
    seeds = (seed for seed in count(args.first) if args.language in (None, language_for(seed)))
    counts = Counter()
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(args.jobs) as pool:
        try:
            for language, kind in pool.map(
                partial(try_seed, kept=args.keep or Path(scratch)), islice(seeds, args.count)
            ):
                counts.update([(language, kind), ("all", kind)])
        except KeyboardInterrupt:
            pool.shutdown(cancel_futures=True)
            print("interrupted")
    print(f"{'':8}" + "".join(f"{kind:>9}" for kind in KINDS))
    for language in (*LANGUAGES, "all"):
        print(f"{language:8}" + "".join(f"{counts[language, kind]:9}" for kind in KINDS))
    if counts["all", "refused"] or counts["all", "wrong"]:
        print("To repeat one: python -m tests.follow.generated 1 --first SEED --keep DIR")
    return bool(counts["all", "wrong"])


if __name__ == "__main__":
    sys.exit(main())
