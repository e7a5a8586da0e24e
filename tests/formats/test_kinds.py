"""A file that is no maze is called what it is, and a maze with a slip in it still gets its own fault."""

import csv
import json
import random

import pytest

from game.formats.reader import read_file
from game.formats.routes import fewest_moves
from game.formats.source import LevelError
from tests.formats.test_readings import asked, maze, rows_of
from tests.support import trials


def table(rng, values, separator=" "):
    rows, cols = rng.randint(5, 12), rng.randint(6, 14)
    lines = [separator.join(str(rng.choice(values)) for _ in range(cols)) for _ in range(rows)]
    return rng.choice(["", f"{rows} {cols}\n", f"{rows + 3}\n"]) + "\n".join(lines)


def edges(rng, form, names=range(12)):
    lines = [form.format(*rng.sample(names, 3)) for _ in range(rng.randint(12, 40))]
    return rng.choice(["", f"{len(names)} {len(lines)}\n", f"{len(names)}\n"]) + "\n".join(lines)


KINDS = {
    "heights": (lambda rng: table(rng, range(100)), "table of heights"),
    "digits": (lambda rng: table(rng, range(10), ""), "table of heights"),
    "decimals": (lambda rng: table(rng, [at / 8 for at in range(40)], ","), "table of heights"),
    "letters": (lambda rng: table(rng, "abcdefghijklmnopqrstuvwxyz", ""), "table of heights"),
    "edges": (lambda rng: edges(rng, "{} {}"), "list of edges"),
    "weighted": (lambda rng: edges(rng, "{},{},{}"), "list of edges"),
    "arrows": (lambda rng: edges(rng, "{} -> {}", "ABCDEFGH"), "list of edges"),
    "neighbours": (lambda rng: edges(rng, "{}: {} {}"), "list of edges"),
    "names": (lambda rng: edges(rng, "{} {}", "ABCDEFGH"), "list of edges"),
    "json": (lambda rng: json.dumps({"cells": [{"x": at, "up": True} for at in range(9)]}, indent=1), "JSON"),
    "records": (lambda rng: json.dumps([{side: rng.randrange(2) for side in "nesw"} for _ in range(9)]), "JSON"),
    "pasted heights": (lambda rng: str([rng.sample(range(50), 6) for _ in range(5)]), "table of heights"),
    "pasted edges": (lambda rng: str([tuple(rng.sample(range(12), 2)) for _ in range(15)]), "list of edges"),
    "svg": (lambda rng: "<svg>\n" + edges(rng, '<line x1="{}" y1="{}" x2="{}"/>'), "XML"),
    "commands": (lambda rng: edges(rng, "wall@{}/{} = {}%"), "does not know this kind"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_another_kind_of_file_is_named(kind):
    write, cause = KINDS[kind]
    for seed in trials(20):
        message = str(asked(text := write(random.Random(seed))))
        assert cause in message and "size line" not in message and "\n" not in message, text


@pytest.mark.parametrize(("glyphs", "separator"), [("#.SE", ""), ("1023", " "), ("X AB", ""), ("10SE", ",")])
def test_a_wrong_size_line_over_a_maze_is_still_blamed(glyphs, separator):
    for seed in trials(20):
        text = "40 40\n" + "\n".join(map(separator.join, rows_of(maze(seed), glyphs)))
        assert "the size line says 40x40" in str(asked(text))


def test_found_texts_are_read_right_or_offered_or_refused(corpus):
    rows = list(csv.DictReader((corpus / "found/expected.tsv").read_text().splitlines(), delimiter="\t"))
    texts = [row for row in rows if not row["file"].endswith((".png", ".jpg", ".bmp", ".gif"))]
    assert texts
    for row in texts:
        try:
            readings = [read_file(corpus / "found" / row["file"])]
        except LevelError as error:
            readings = error.readings
            assert "size line" not in str(error), row["file"]
        outcomes = [str(fewest_moves(reading.level) or "no-route") for reading in readings] or ["refused"]
        assert row["fewest_moves"] in outcomes, row["file"]
