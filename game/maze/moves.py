"""The result of trying a move, with the details that are needed to show it."""

from game.maze.refusals import CAUGHT, Refusal


class Move:
    """A legal move: the state that it leads to, its cost in UNITs, and the spots that it enters on the way.

    `chase` is the Minotaur's spot after each of his two steps, or empty where he has no turn.
    """

    def __init__(self, direction: int, state: int, cost: int, spots: list[int], chase: list[int]) -> None:
        self.direction = direction
        self.state = state
        self.cost = cost
        self.spots = spots
        self.chase = chase


class Catch(Refusal):
    """The Minotaur catches the player. A solver treats this as an illegal move, but a player sees it happen.

    `chase` is empty if the player walked into him.
    """

    def __init__(self, direction: int, held: int, spots: list[int], chase: list[int]) -> None:
        vars(self).update(vars(CAUGHT))
        self.direction = direction
        self.held = held
        self.spots = spots
        self.chase = chase
