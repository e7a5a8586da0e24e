"""What a student is told about each bug: what the steps show, then how to fix it."""

from game.judge.bugs import Bug
from game.text import N_, NQ_

ADVICE: dict[Bug, str] = {
    "no-marking": NQ_(
        "No marking: it goes from {source} to {cell} again and again, so these cells have no mark. "
        "Mark each cell when you push it, not at its pop, and push only cells with no mark"
    ),
    "late-marking": NQ_(
        "Marking too late: a cell gets its mark only when it is popped, so {cell} is pushed again before that. "
        "Mark each cell when you push it"
    ),
    "unmarked-start": NQ_("Unmarked start: only the start, {cell}, is pushed again. Mark it before the search begins"),
    "no-pop": N_("No pop: {cell} is a dead end, but it stays on the stack. Pop when no neighbour is left to try"),
    "di-not-resumed": N_(
        "The same dead end again: back at {source}, it pushes {cell}, which it has just popped. "
        "Mark each cell that you push, and leave it marked. If you free a cell at its pop, "
        "each entry must keep the direction that it tried last (di), and go on from the next one"
    ),
    "marks-the-top": N_(
        "The wrong cell is marked: when it pushes {cell}, it marks the top, {source}. "
        "So a dead end never gets a mark, and is pushed again. Mark the neighbour that you push"
    ),
    "unmarked-dead-end": N_(
        "A dead end has no mark: back at {source}, it pushes {cell}, which it has just popped. "
        "Mark the very cell that you push, leave it marked, and push only cells with no mark"
    ),
    "gives-up": N_(
        "It gives up at its first dead end: it also pops {source}, and never tries {cell}. "
        "At a dead end pop only once, then go on with the other neighbours of the new top"
    ),
    "pushes-all": N_(
        "Every neighbour is pushed at once: from {source} it also pushes {cell}, so the stack is not the path. "
        "Push only the first unmarked neighbour, then leave the loop over the neighbours, as with break"
    ),
    "always-pops": N_(
        "A pop after every push: {cell} is popped before its neighbours are tried. "
        "Pop only when no neighbour was pushed: put the pop in an else"
    ),
    "pops-at-marked": N_(
        "A pop for each marked neighbour: {cell} is popped while it still has an unmarked one. "
        "Move the pop out of the loop over the neighbours, and pop only if that loop found none"
    ),
    "one-neighbour": N_(
        "Only the first neighbour is tried: that of {cell} is marked, so it pops, and never looks at the others. "
        "Loop over all the neighbours, and pop only if every one is marked"
    ),
    "swapped": N_("Row and column are swapped: it uses {swapped} for the cell {cell}. The row comes first"),
    "missing-direction": N_(
        "Missing direction: it never moves {direction}, so it misses {cell} from {source}. Try every direction"
    ),
    "no-bounds-check": N_(
        "Missing bounds check: {cell} is past the edge of the grid. "
        "Check that 0 <= row < {rows} and 0 <= col < {cols} before you use a cell"
    ),
}
NO_NEXT_DIRECTION = N_(
    "One try from each cell: back at {source}, it tries no other direction, so it misses {cell}. "
    "After a pop, try the other neighbours of the new top. If you count directions, each entry needs its own count (di)"
)
SWAPPED_WALLS = N_(
    "Row and column are swapped: for {cell} it looks at {swapped}, and all its steps fit walls that are read that way. "
    "Write grid[row][col]"
)
