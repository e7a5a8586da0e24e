"""A walk as it is seen and heard: the motion of the last move, and the effects that it sets off."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import pi, sin

from game.maze.directions import DELTAS, JUMP
from game.maze.effects import PickUp
from game.maze.level import Cell
from game.maze.tiles import TILES
from game.play.walk import Walk
from game.screens.core.screen import Host
from game.screens.play.motion import STRIDE, Motion, Pose
from game.view.art import burst_art, scaled
from game.view.board.minotaur_art import Mood
from game.view.board.scene import BoardPoint, Scene, layer_sheet, memory_ink, thread_sheets
from game.view.board.tile_art import tile_art, tile_colour
from game.view.theme import Theme

BUMP = 0.16  # seconds
BUMP_DEPTH = 0.18  # cells
BURST = 0.3  # seconds
SWING = 0.3  # for a door or a gate
PICTURES = 8  # frames of an effect, each of which is drawn once and cached
LONGEST_TETHER = 64  # cells; a longer slide has its thread at once


class Stage:
    def __init__(self, app: Host, walk: Walk) -> None:
        self._app, self._walk = app, walk
        pose = Pose.of(walk)
        self.motion = Motion(pose, pose)
        self.held = pose.held  # it changes when the ball arrives, later than in the walk
        self._mood: Mood = self._mood_now()
        self._clock = 0.0
        self._rest = 0.0  # when the last effect is over
        self._cues: list[tuple[float, Callable[[], object]]] = []  # what to do, and at what time in the motion
        # Each effect has the time at which it began.
        self._bump: tuple[float, int] = -BUMP, 0  # the start time and the direction
        self._swing: tuple[float, dict[int, bool]] = -SWING, {}  # whether each tile that moves is opening
        self._bursts: list[tuple[float, Cell, int | None]] = []  # the tile that was entered; None for a catch

    @property
    def is_moving(self) -> bool:
        return not self.motion.is_over or self._clock < self._rest

    def follow(self) -> None:
        """Show the walk's latest change. Any effects left from the change before happen at once."""
        self._run_cues(self.motion.end)
        walk, rules = self._walk, self._walk.rules
        before, after = self.motion.after, Pose.of(walk)
        is_jump = rules.twins.get(rules.spot(before.cell)) == rules.spot(after.cell)
        move = walk.last_move if after.moves > before.moves else None
        if not move:
            self.motion = Motion(before, after, is_jump)
            self._cues = [(0, partial(self._app.sound, "rewind")), (0, self._change_held), (0, self._settle_mood)]
        else:
            chase = before.minotaur, *map(rules.cell_at, move.chase)
            strides = [cell for last, cell in pairwise(chase) if cell and cell != last]
            cost = TILES[rules.level.tile(after.cell)].cost if move.spots else 1
            self.motion = Motion(before, after, is_jump, cost, strides)
            self._cue_move(cost)
        if self._app.is_calm:
            self.motion.time = self.motion.end
        self._run_cues(self.motion.time)

    def _cue_move(self, cost: int) -> None:
        motion, sound = self.motion, self._app.sound
        self._cues = [(0, partial(sound, _sound_of(motion, cost))), (motion.arrival, self._arrive)]
        if motion.strides:
            self._mood = "hunting"
        for count in range(len(motion.strides)):
            self._cues.append((motion.arrival + STRIDE * (count + 0.75), partial(sound, "stomp")))
        self._cues.append((motion.end, self._end_turn))

    def _run_cues(self, time: float) -> None:
        while self._cues and self._cues[0][0] <= time:
            self._cues.pop(0)[1]()

    def _begin(self, length: float) -> float:
        """The time at which an effect begins. With reduced motion, it is over already."""
        start = self._clock - 2 * length * self._app.is_calm
        self._rest = max(self._rest, start + length)
        return start

    def _arrive(self) -> None:
        after = self.motion.after
        tile = self._walk.rules.level.tile(after.cell)
        if after.held != self.held or self.motion.is_jump:
            self._bursts.append((self._begin(BURST), after.cell, tile))
        if after.held != self.held and TILES[tile].sound:
            self._app.sound(TILES[tile].sound)
        self._change_held()

    def _change_held(self) -> None:
        held, moving = self.motion.after.held, {}
        for tile in self._walk.rules.level.kinds:
            effect = TILES[tile].effect if TILES[tile].swing_sound else None
            if effect and effect.is_dormant(held, 0) != effect.is_dormant(self.held, 0):
                moving[tile] = effect.is_dormant(held, 0)
        self.held = held
        if moving:
            self._swing = self._begin(SWING), moving
            self._app.sound(TILES[next(iter(moving))].swing_sound)

    def _end_turn(self) -> None:
        was = self._mood
        self._settle_mood()
        if self._walk.catch and self._mood == "caught":
            self._app.sound("caught")
            self._bursts.append((self._begin(BURST), self.motion.after.cell, None))
        elif self._mood == "stuck" != was:
            self._app.sound("snort")

    def _settle_mood(self) -> None:
        self._mood = self._mood_now()

    def _mood_now(self) -> Mood:
        move = self._walk.last_move if self._walk.rules.has_minotaur else None
        if self._walk.catch:
            return "caught" if self.motion.after == Pose.of(self._walk) else "hunting"
        return "calm" if not move else "hunting" if len(set(move.chase)) == 2 else "stuck"

    def bump(self, direction: int) -> None:
        self._app.sound("bump")
        if direction < JUMP:
            self._bump = self._begin(BUMP), direction

    def update(self, seconds: float) -> bool:
        """True if there is something new to draw."""
        was_moving = self.is_moving
        self._clock += seconds
        self.motion.time += seconds
        self._run_cues(self.motion.time)
        self._bursts = [burst for burst in self._bursts if self._clock - burst[0] < BURST]
        return was_moving

    @property
    def ball(self) -> BoardPoint:
        (row, col), (start, direction) = self.motion.ball, self._bump
        share = (self._clock - start) / BUMP
        depth = BUMP_DEPTH * sin(pi * share) if share < 1 else 0
        return row + DELTAS[direction][0] * depth, col + DELTAS[direction][1] * depth

    def scene(self, theme: Theme) -> Scene:
        walk, motion, rules = self._walk, self.motion, self._walk.rules
        version = walk, walk.changes, motion.has_arrived
        scene = Scene(rules.level, version, thread_sheets(theme, walk.thread), rules=rules, held=self.held)
        scene.agent, scene.agent_size = self.ball, _stepped(motion.ball_size)
        scene.outline = walk.thread.spots
        if rules.level.fog and not walk.won:
            scene.fog = rules.level.fog
            scene.remembered = layer_sheet(rules, walk.sight.seen, 0, memory_ink(theme, self.held))
        scene.minotaur, scene.minotaur_mood = motion.minotaur, self._mood
        self._add_thread(scene)
        self._add_effects(scene, theme)
        return scene

    def _add_thread(self, scene: Scene) -> None:
        """On its way, the ball draws the thread out or winds it in."""
        motion, thread = self.motion, self._walk.thread
        before, after = motion.before, motion.after
        is_on_its_way = not motion.has_arrived and after.laid - before.laid <= LONGEST_TETHER
        if is_on_its_way and after.sheets > before.sheets:
            scene.sheets.pop()
        if is_on_its_way and after.laid > before.laid:
            cells = map(thread.rules.cell_at, thread.spots[before.laid :])
            scene.hidden = tuple(zip(cells, thread.covered[before.laid - 1 :], strict=True))
        if not motion.is_jump and (is_on_its_way or self._walk.catch):
            scene.tether = before.cell if after.laid > before.laid else self._walk.cell

    def _add_effects(self, scene: Scene, theme: Theme) -> None:
        start, moving = self._swing
        if (share := _stepped((self._clock - start) / SWING)) < 1:
            scene.swinging = tuple((tile, 1 - share if opens else share) for tile, opens in moving.items())
        for start, (row, col), tile in self._bursts:
            if (share := _stepped((self._clock - start) / BURST)) >= 1:
                continue
            colour = theme.bad if tile is None else tile_colour(theme, tile)
            scene.markers.append(((row, col), burst_art(colour, share)))
            if tile and isinstance(TILES[tile].effect, PickUp):  # what is picked up rises from the ball
                scene.markers.append(((row - 0.8 * share, col), scaled(tile_art(theme, tile), 1 - share**2)))


def _stepped(share: float) -> float:
    return round(share * PICTURES) / PICTURES


def _sound_of(motion: Motion, cost: int) -> str:
    if motion.is_jump or motion.is_slide:
        return "jump" if motion.is_jump else "slide"
    if motion.before.cell == motion.after.cell:
        return "wait"
    return "mud" if cost > 1 else "rewind" if motion.after.laid < motion.before.laid else "step"
