"""Why a move is not legal. A refusal is data, and carries its words for each place where it is shown."""

from game.text import N_, _


class Refusal:
    """Its texts may use the fields that it is made with, and those named here.

    `name`: what is in the way, as a noun.
    `mistake`: why a push of {cell} from {source} is wrong.
    `advice`: for the player; empty where the board says enough.
    `side`: in the list of reasons for a step, with {where} ("above") or {direction} ("up").
    """

    def __init__(self, name: str, mistake: str, side: str, advice: str = "", **fields: str) -> None:
        self._name, self._mistake, self._side, self._advice = name, mistake, side, advice
        self._fields = fields

    def __repr__(self) -> str:
        return f"<Refusal: {self.name}>"

    @property
    def name(self) -> str:
        return _(self._name, **self._fields)

    @property
    def advice(self) -> str:
        return _(self._advice, **self._fields) if self._advice else ""

    def mistake(self, source: tuple[int, int], cell: tuple[int, int]) -> str:
        return _(self._mistake, source=source, cell=cell, **self._fields)

    def side(self, where: str, direction: str) -> str:
        return _(self._side, where=where, direction=direction, **self._fields)


A_WALL = Refusal(N_("wall"), N_("{cell} is a wall"), N_("wall {where}"))
THE_EDGE = Refusal(N_("edge"), N_("{cell} is outside the grid"), N_("edge {where}"))
TOO_FAR = Refusal(N_("no such move"), N_("{cell} is not one move from {source}"), N_("no move {where}"))
NO_PORTAL = Refusal(
    N_("no portal"), N_("{source} is not a portal"), N_("no portal"), N_("Space jumps only from a portal.")
)
NO_DIAGONALS = Refusal(
    N_("no diagonal moves"),
    N_("{cell} is diagonal to {source}, and this level has no diagonal moves"),
    N_("no diagonal moves"),
    N_("This level has no diagonal moves."),
)
ONLY_DOWN_AND_RIGHT = Refusal(
    N_("only down and right"),
    N_("{cell} is not below or to the right of {source}, and this level moves only down and right"),
    N_("{direction} is not allowed"),
    N_("On this level you move only down and right."),
)
TIGHT_CORNER = Refusal(
    N_("tight corner"),
    N_("the move to {cell} would cut a corner"),
    N_("tight corner {where}"),
    N_("A diagonal needs both cells beside it open."),
)
AGAINST_ARROW = Refusal(
    N_("arrow"),
    N_("the move to {cell} goes against an arrow"),
    N_("{direction} is against an arrow"),
    N_("That arrow points the other way."),
)
OFF_ARROW = Refusal(
    N_("arrow"),
    N_("the arrow at {source} does not point to {cell}"),
    N_("the arrow forbids {direction}"),
    N_("An arrow is left only the way it points."),
)
SHUT_GATE = Refusal(
    N_("shut gate"), N_("a shut gate bars the way to {cell}"), N_("shut gate {where}"), N_("A switch opens this gate.")
)
SLIDES_PAST = Refusal(N_("ice"), N_("the ice carries a move from {source} past {cell}"), N_("ice {where}"))
ON_THREAD = Refusal(
    N_("tight thread"),
    N_("the move to {cell} would cross the tight thread"),
    N_("{direction} crosses the thread"),
    N_("The thread is tight: it cannot cross itself."),
)
SOLID_THREAD = Refusal(
    N_("solid thread"),
    N_("the solid thread bars the way to {cell}"),
    N_("thread {where}"),
    N_("The thread is solid: it stops you like a wall."),
)
THREAD_CORNER = Refusal(
    N_("corner of the thread"),
    N_("the move to {cell} would pass a corner of the solid thread"),
    N_("corner of the thread {where}"),
    N_("The thread is solid: a diagonal cannot pass its corner."),
)
CAUGHT = Refusal(
    N_("the Minotaur"),
    N_("the move to {cell} is a catch by the Minotaur"),
    N_("{direction} is a catch"),
    N_("The Minotaur caught you."),
)
IDLE_WAIT = Refusal(
    N_("a wait that changes nothing"),
    N_("a wait at {source} changes nothing"),
    N_("a wait changes nothing"),
    N_("Waiting changes nothing here."),
)
