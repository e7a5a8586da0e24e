"""The art of a web game: one list of SVG sprites from the window's own code, and where each level uses them."""

from base64 import b64encode
from collections.abc import Generator, Sequence
from io import BytesIO
from itertools import product

import pygame

from game.edit.block import Box
from game.maze.directions import JUMP, NOWHERE, WAIT
from game.maze.level import Level
from game.maze.rules import Rules
from game.maze.states import coins_held, keys_held
from game.maze.tiles import COIN, DOORS, FLOOR, GATES, ICE, KEYS, MINOTAUR, WALL
from game.maze.yarn import LANES, YarnPiece, heading
from game.play.badges import badges_of
from game.view.art import BALL_TURNS, Art, burst_art, marker_art, rolled_ball_art, trail_art
from game.view.board.board import MOST_PINS, thumbnail
from game.view.board.minotaur_art import minotaur_art
from game.view.board.scene import memory_ink
from game.view.board.scenery import scenic
from game.view.board.terrain import terrain_stamps
from game.view.board.tile_art import gate_art, lies_low, look_of, tile_art, tile_colour
from game.view.board.wall_art import corner_art
from game.view.export.svg import svg_symbol
from game.view.panels.badge_row import badge_art
from game.view.theme import Theme
from game.view.yarn_art import PLIES, piece_art, thread_colour, thread_kind

PICTURES = 6  # of a door that swings, or of a burst of sparks
THUMBNAIL = (336, 216)  # pixels, which is enough for a small card on a dense screen
LEVEL_COLOURS = ("floor", "wall", "fog", "edge", "thread", "retreat")
LOOKS_AT_ONCE = 256  # between yields


class GameArt:
    """A sprite is known by its place in `sprites`. The first is empty."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._numbers = {Art(""): 0}
        self._yarns: dict[tuple[str, str, bool], dict[str, object]] = {}

    def shared(self) -> dict[str, object]:
        """What all levels refer to. Ask for it after the last of them."""
        sprites = [[*art.box, svg_symbol(art, "art")] for art in self._numbers]
        return {"sprites": sprites, "yarns": list(self._yarns.values()), "lanes": LANES}

    def of_level(self, level: Level, looks: Sequence[int]) -> Generator[None, None, dict[str, object]]:
        """`looks` are all that a player can hold, as `Rules.held` gives it."""
        theme, rules = scenic(self._theme, level), Rules(level)
        tiles = bytes(level.tiles).replace(bytes([MINOTAUR]), bytes([FLOOR]))
        things = {cell: tile for cell, tile in enumerate(tiles) if tile not in (WALL, FLOOR, ICE)}
        kinds = sorted(set(things.values()))
        pins = [[cell, self._sprite(tile_art(theme, tile))] for cell, tile in things.items() if look_of(tile).is_pinned]
        yield
        art: dict[str, object] = {
            "colours": {name: getattr(theme, name) for name in LEVEL_COLOURS},
            "tiles": tiles.decode(),
            "corners": [self._sprite(corner_art(theme, walls)) for walls in range(16)],
            "terrain": self._terrain(theme, level, tiles),
            "things": [[cell, kinds.index(tile)] for cell, tile in things.items()],
            "kinds": [self._kind(theme, tile) for tile in kinds],
            "far": {chr(tile): tile_colour(theme, tile) for tile in sorted(set(tiles))},
            "pins": pins[:MOST_PINS],
            "yarn": (yield from self._yarn(theme, level)),
            "badges": [
                {
                    "name": badge.name,
                    "sentence": badge.sentence,
                    "sprite": self._sprite(badge_art(self._theme, badge.code, badge.tile)),
                }
                for badge in badges_of(level)
            ],
        }
        return art | self._figures(theme, level) | (yield from self._by_look(theme, rules, things, looks))

    def _sprite(self, art: Art) -> int:
        return self._numbers.setdefault(art, len(self._numbers))

    def _terrain(self, theme: Theme, level: Level, tiles: bytes) -> list[int]:
        stamps = terrain_stamps(theme, Box(0, 0, level.rows, level.cols), tiles)
        sprites = [0] * len(tiles) if stamps else []
        for art, row, col in stamps:
            sprites[row * level.cols + col] = self._sprite(art)
        return sprites

    def _kind(self, theme: Theme, tile: int) -> dict[str, object]:
        swing = range(PICTURES if tile in DOORS + GATES else 0)
        return {
            "faces": [self._sprite(tile_art(theme, tile, dormant)) for dormant in (False, True)],
            "low": [lies_low(tile, dormant) for dormant in (False, True)],
            "swing": [self._sprite(gate_art(theme, tile, picture / (PICTURES - 1))) for picture in swing],
        }

    def _figures(self, theme: Theme, level: Level) -> dict[str, object]:
        minotaur = None
        if MINOTAUR in level.kinds:
            moods = ("calm", "hunting", "stuck", "caught")
            minotaur = {mood: self._sprite(minotaur_art(theme, mood)) for mood in moods}
        return {
            "ball": [self._sprite(rolled_ball_art(theme, turn)) for turn in range(BALL_TURNS)],
            "minotaur": minotaur,
            "hints": [self._sprite(marker_art(theme, "hint", way)) for way in range(WAIT + 1)],
            "retreats": [self._sprite(trail_art(theme.retreat, way, True)) for way in range(JUMP + 1)],
            "burst": [self._sprite(burst_art(theme.coin, picture / PICTURES)) for picture in range(PICTURES)],
            "coin": self._sprite(tile_art(self._theme, COIN)),
        }

    def _by_look(
        self, theme: Theme, rules: Rules, things: dict[int, int], looks: Sequence[int]
    ) -> Generator[None, None, dict[str, object]]:
        """What changes with the keys and coins that are held, and with the switch."""
        level = rules.level
        spots = [
            (index, rules.spot(divmod(cell, level.cols)))
            for index, (cell, tile) in enumerate(things.items())
            if tile_art(theme, tile, True) != tile_art(theme, tile, False)
        ]
        dormant, inventory, memory = [], [], []
        for count, held in enumerate(looks):
            dormant.append([index for index, spot in spots if rules.is_dormant(spot, held)])
            inventory.append(self._inventory(rules, held))
            if level.fog:
                arts = memory_ink(theme, held).arts
                memory.append(
                    {chr(tile): self._sprite(arts[tile][0][1]) for tile in sorted({FLOOR, WALL, *level.kinds})}
                )
            if count % LOOKS_AT_ONCE == 0:
                yield
        return {"dormant": dormant, "inventory": inventory, "memory": memory}

    def _inventory(self, rules: Rules, held: int) -> dict[str, object]:
        keys = []
        for key in KEYS:
            if key in rules.level.kinds:
                is_held = chr(key) in keys_held(held)
                art = tile_art(self._theme, key) if is_held else marker_art(self._theme, "missing")
                keys.append([self._sprite(art), is_held, chr(key)])
        return {"keys": keys, "coins": f"{coins_held(held)}/{len(rules.coins)}" if rules.coins else ""}

    def _yarn(self, theme: Theme, level: Level) -> Generator[None, None, int]:
        """The number of a set with every piece that this level's thread can have. Levels share the sets."""
        kind, has_diagonals = thread_kind(level), level.moves == 8
        key = kind, thread_colour(theme, kind), has_diagonals
        if key not in self._yarns:
            lanes = (0,) if level.has_tight_thread else LANES  # a tight thread never runs beside itself
            sides = list(product([*range(JUMP if has_diagonals else 4), JUMP], lanes))
            pieces = [YarnPiece(*way_in, *way_out) for way_in in sides for way_out in [*sides, (NOWHERE, 0)]]
            if level.has_tight_thread:
                pieces = [piece for piece in pieces if not _is_hairpin(piece)]
            sprites = {}
            for piece in pieces:
                sprites[",".join(map(str, piece))] = self._sprite(piece_art(theme, kind, piece))
                yield
            self._yarns[key] = {"colour": thread_colour(theme, kind), "width": PLIES[kind].width, "pieces": sprites}
        return list(self._yarns).index(key)


def _is_hairpin(piece: YarnPiece) -> bool:
    return max(piece.way_in, piece.way_out) < JUMP and heading(piece.way_in) == -heading(piece.way_out)


def thumbnail_url(theme: Theme, level: Level) -> str:
    """The level's picture for the list. As a JPEG it is several times smaller than as a PNG."""
    file = BytesIO()
    pygame.image.save(thumbnail(theme, level, THUMBNAIL, theme.panel), file, "picture.jpg")
    return f"data:image/jpeg;base64,{b64encode(file.getvalue()).decode()}"
