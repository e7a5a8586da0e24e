"""The course, lesson by lesson."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.course.choosing import BugHunt, Question
from game.course.exercise import Exercise, plan_for, tape_of
from game.course.mazes import BRANCHES, COMB, CORRIDOR, FORK, LOOP, RING, SEALED
from game.course.stepping import ByHand, PredictingSteps, Walking, WalkingShortest, WithoutMarks
from game.runs.plan import Plan
from game.runs.run import END
from game.text import N_


class Lesson(NamedTuple):
    name: str  # the key under which progress is saved
    title: str
    summary: str
    picture: Plan  # the lesson's card shows the end of this run
    exercises: Sequence[Callable[[], Exercise]]  # none in the last lesson, which is to write a solver

    @property
    def parts(self) -> int:
        return len(self.exercises) or 1


LESSONS = (
    Lesson(
        "stack",
        N_("A stack"),
        N_("Walk through a maze, and see how a stack remembers your way."),
        plan_for(CORRIDOR)._replace(tape=tape_of("RRDD")),
        (
            partial(
                Walking,
                plan_for(CORRIDOR),
                N_(
                    "You are the ball of thread. Walk to the exit, E, and watch the list on the right. It names each "
                    "cell that you enter by its row and its column."
                ),
                N_(
                    "That list is a stack. Like a pile of plates, it grows only at the top. To put something on top "
                    "is to push it. Each of your steps pushed one cell."
                ),
            ),
            partial(
                Question,
                plan_for(CORRIDOR),
                N_(
                    "Here is a walk that has just begun. The newest entry of a stack is called its top. Which cell is "
                    "the top now?"
                ),
                N_(
                    "Yes. The top is always the cell where you stand, and the entries under it are your way back to "
                    "the start."
                ),
                step=4,
                answers=[
                    (
                        "(1, 1)",
                        N_("(1, 1) was pushed first, so it lies at the bottom. Every later cell went on top of it."),
                    ),
                    ("(2, 3)", None),
                    ("(3, 3)", N_("The ball has not entered (3, 3) yet, so that cell is not on the stack.")),
                ],
            ),
        ),
    ),
    Lesson(
        "way-back",
        N_("The way back"),
        N_("Leave a dead end, and see the stack shrink."),
        plan_for(FORK)._replace(tape=tape_of("RRRR-")),
        (
            partial(
                Walking,
                plan_for(FORK),
                N_(
                    "You have walked into a dead end. Walk back along your thread, and find the exit. Watch the stack "
                    "as you go back."
                ),
                N_(
                    "Each step back took the top entry off the stack. That is called a pop. Push and pop are the only "
                    "two ways to change a stack."
                ),
                begun="RRRR",
            ),
            partial(
                Question,
                plan_for(FORK, "dfs", "RDLU"),
                N_("Here is the dead end again. If you pop twice, which cell is on top?"),
                N_(
                    "Yes. The cell that was pushed last is the first to be popped. This rule is called “last in, "
                    "first out”."
                ),
                step=5,
                answers=[
                    ("(1, 5)", N_("A pop takes the top, not the bottom. So (1, 5) is the first to go.")),
                    ("(1, 4)", N_("(1, 4) is on top after one pop. The second pop takes it off too.")),
                    ("(1, 3)", None),
                ],
            ),
        ),
    ),
    Lesson(
        "by-hand",
        N_("Push and pop"),
        N_("Work the stack yourself, as a program must."),
        plan_for(BRANCHES)._replace(tape=tape_of("UURR----R")),
        (
            partial(
                ByHand,
                plan_for(BRANCHES),
                N_(
                    "A program cannot see the whole maze. It marks each cell that it pushes, and pushes only unmarked "
                    "neighbours of the top. When there are none, it pops. Do the same, up to the exit."
                ),
                N_(
                    "This method is called backtracking: go on while you can, and pop when you cannot. A popped cell "
                    "keeps its mark, shown as a dashed trail."
                ),
                begun="UU",
            ),
            partial(
                Question,
                plan_for(BRANCHES),
                N_("This search has reached the exit. What does its stack hold now?"),
                N_("Yes. The dead ends were popped, so what is left is the route. Read it from the bottom to the top."),
                step=END,
                answers=[
                    (
                        N_("Every cell that was visited"),
                        N_("(1, 3) was visited, but it is not in the list. It led nowhere, so it was popped."),
                    ),
                    (
                        N_("The dead ends"),
                        N_(
                            "The dead ends were popped, so they are no longer on the stack. Compare the list with the "
                            "thread."
                        ),
                    ),
                    (N_("The route from the start to the exit"), None),
                ],
            ),
        ),
    ),
    Lesson(
        "predict",
        N_("Predict a run"),
        N_("A program tries the directions in a fixed order. Say what it does next."),
        plan_for(COMB)._replace(tape=tape_of("U-RR")),
        (
            partial(
                PredictingSteps,
                plan_for(COMB),
                N_(
                    "A program does not choose. This one tries up, then down, then left, then right, and pushes the "
                    "first unmarked neighbour. If there is none, it pops. Take each of its steps."
                ),
                N_(
                    "You ran the program at the bottom right. It is called depth-first search, or dfs, because it "
                    "follows each way to its end before it tries another."
                ),
            ),
            partial(
                PredictingSteps,
                plan_for(COMB, "dfs", "DRUL"),
                N_("Here is the same maze with another order: down, right, up, left. Take each step again."),
                N_(
                    "The same route took fewer steps. An order can be lucky in one maze and unlucky in another, but "
                    "every order finds an exit if there is a route."
                ),
            ),
        ),
    ),
    Lesson(
        "marks",
        N_("Without marks"),
        N_("See what goes wrong when a solver forgets where it has been."),
        plan_for(LOOP)._replace(tape=tape_of("UURRDDLL")),
        (
            partial(
                WithoutMarks,
                plan_for(LOOP),
                N_(
                    "This solver keeps no marks. It tries up, down, left, right, and pushes the first cell that is "
                    "not a wall, even if it has been there. Take its steps."
                ),
                N_(
                    "It would go up and down for ever. Look at the stack: it holds the same two cells again and "
                    "again, and grows until the memory is full."
                ),
                pushes=6,
                turns_back=True,
            ),
            partial(
                WithoutMarks,
                plan_for(LOOP),
                N_(
                    "Try an easy fix: still no marks, but never go straight back to the cell that you just left. The "
                    "order is again up, down, left, right."
                ),
                N_(
                    "Now it goes round the loop for ever. To remember one cell is not enough: a solver must remember "
                    "every cell that it has pushed."
                ),
                pushes=10,
                turns_back=False,
            ),
            partial(
                PredictingSteps,
                plan_for(LOOP),
                N_(
                    "Now the marks are back. Take each step in the order up, down, left, right, and see what happens "
                    "where the loop closes."
                ),
                N_("With marks, a loop is just one more dead end. No cell is pushed twice, so the search always ends."),
            ),
        ),
    ),
    Lesson(
        "no-route",
        N_("An empty stack"),
        N_("Find out how a search knows that there is no route."),
        plan_for(SEALED)._replace(tape=tape_of("D-RRD--")),
        (
            partial(
                ByHand,
                plan_for(SEALED),
                N_(
                    "You can see that this exit is walled off, but a program cannot. Push and pop until there is "
                    "nothing left to do."
                ),
                N_("You popped the start itself, and the stack is empty. The search is over."),
            ),
            partial(
                Question,
                plan_for(SEALED),
                N_("The stack is empty, and the search did not reach the exit. What does that prove?"),
                N_(
                    "Yes. A cell is popped only when all its neighbours have been tried. So every cell that can be "
                    "reached was tried, and none was an exit."
                ),
                step=END,
                answers=[
                    (N_("There is no route"), None),
                    (
                        N_("Another order might find a route"),
                        N_(
                            "The order changes only which cell comes first. In any order, every open neighbour is "
                            "tried before a pop."
                        ),
                    ),
                    (
                        N_("The search gave up too soon"),
                        N_(
                            "Look at the marks. No marked cell has an open neighbour that is unmarked, so nothing is "
                            "left to try."
                        ),
                    ),
                ],
            ),
        ),
    ),
    Lesson(
        "long-way",
        N_("The long way"),
        N_("Backtracking finds a route. Is it the shortest?"),
        plan_for(RING)._replace(tape=tape_of("UURRRRD")),
        (
            partial(
                PredictingSteps,
                plan_for(RING),
                N_("Take the steps of depth-first search once more. The order is up, down, left, right."),
                N_("It found a route of 8 moves, and stopped. It never looked at the other way out of the start."),
            ),
            partial(
                WalkingShortest,
                plan_for(RING),
                N_("Now walk freely. Can you reach the exit in fewer than 8 moves?"),
                N_(
                    "Your route has 4 moves. Depth-first search finds a route, but not always the shortest. The next "
                    "lesson fixes that."
                ),
            ),
        ),
    ),
    Lesson(
        "queue",
        N_("Swap in a queue"),
        N_("Change which cell comes out next, and get the shortest route."),
        plan_for(RING, "bfs", "RDLU")._replace(max_steps=12),
        (
            partial(
                PredictingSteps,
                plan_for(RING, "worklist", "RDLU"),
                N_(
                    "Here the stack is a list of cells still to visit. Pop one, and the ball goes there. Push all its "
                    "unmarked neighbours, in the order right, down, left, up. Then pop again. Begin with a pop. "
                    "A diamond is a cell that waits."
                ),
                N_(
                    "A stack gives back its newest cell, so (3, 2) waited at the bottom all the time, and the search "
                    "went the long way round."
                ),
            ),
            partial(
                PredictingSteps,
                plan_for(RING, "bfs", "RDLU"),
                N_(
                    "Now swap the stack for a queue. Like a line at a shop, it gives back the cell that has waited "
                    "longest. The rest is the same: pop, then push right, down, left, up."
                ),
                N_(
                    "A queue is “first in, first out”. The search went both ways in turn, and found the short route. "
                    "This is breadth-first search, or bfs."
                ),
            ),
            partial(
                Question,
                plan_for(RING, "bfs", "RDLU"),
                N_("Why does a queue always find a route with the fewest moves?"),
                N_(
                    "Yes. It visits all the cells that are 1 move from the start, then all that are 2 moves away, and "
                    "so on. So no shorter route can have been missed."
                ),
                step=END,
                answers=[
                    (
                        N_("It knows where the exit is"),
                        N_(
                            "It does not: it also went up, away from the exit. Think about the order in which it "
                            "visited the cells."
                        ),
                    ),
                    (N_("It visits near cells before far ones"), None),
                    (
                        N_("It tries right first"),
                        N_(
                            "The stack tried right first too, and went the long way. Only the cell that comes out "
                            "next is different."
                        ),
                    ),
                ],
            ),
        ),
    ),
    Lesson(
        "bugs",
        N_("Find the bug"),
        N_("Three programs each have a bug. Find the step where each goes wrong."),
        plan_for(COMB)._replace(tape=tape_of("U-RRU-D--")),
        (
            partial(
                BugHunt,
                plan_for(COMB),
                N_(
                    "This program says that there is no route, but there is one. It should try up, down, left, right. "
                    "Go through its steps, and pick the first wrong one."
                ),
                N_("This program forgets to try the last direction after a pop."),
                steps="U-RRU-D----",
            ),
            partial(
                BugHunt,
                plan_for(LOOP),
                N_(
                    "This program should also try up, down, left, right, but its run never ends. Here is how it "
                    "begins. Pick the first wrong step."
                ),
                N_("This program does not check its marks for a cell that it pushed long ago."),
                steps="UURRDDLLUU",
            ),
            partial(
                BugHunt,
                plan_for(BRANCHES),
                N_(
                    "This program reaches the exit, but it does not keep to the order up, down, left, right. Pick the "
                    "first wrong step."
                ),
                N_("A right answer can hide a bug. That is why Clew checks every step."),
                steps="UURR----RRRRUU",
            ),
        ),
    ),
    Lesson(
        "code",
        N_("Write it down"),
        N_("Turn what you did by hand into lines of Python."),
        plan_for(BRANCHES)._replace(tape=tape_of("UURR----RD-RRRU")),
        (
            partial(
                Question,
                plan_for(BRANCHES),
                N_(
                    "A solver is a loop that takes one step each time round. It must go on for as long as there is "
                    "something to try. Which line begins the loop?"
                ),
                N_(
                    "Yes. The loop ends when the stack is empty, which means that there is no route. Inside it, top = "
                    "stack.peek() reads the top and leaves it there."
                ),
                step=3,
                answers=[
                    (
                        "while not is_exit(top):",
                        N_(
                            "In a maze with no route, the top is never the exit. This loop would try to pop an empty "
                            "stack."
                        ),
                    ),
                    ("while len(stack) > 0:", None),
                    (
                        "for cell in maze:",
                        N_("A search does not go through the cells row by row. The stack decides which cell is next."),
                    ),
                ],
                is_code=True,
            ),
            partial(
                Question,
                plan_for(BRANCHES),
                N_("The top has an unmarked neighbour, which the program calls cell. What must the program do?"),
                N_("Yes: mark it and push it. It is then the top, and the loop goes on from there."),
                step=3,
                answers=[
                    ("marked.add(cell)\nstack.push(cell)", None),
                    (
                        "stack.push(cell)",
                        N_(
                            "That pushes the cell but does not mark it. Without marks, the solver goes up and down "
                            "for ever."
                        ),
                    ),
                    (
                        "stack.pop()\nstack.push(cell)",
                        N_("That pop throws away the way back, and the cell gets no mark."),
                    ),
                ],
                is_code=True,
            ),
            partial(
                Question,
                plan_for(BRANCHES),
                N_("Now the top has no unmarked neighbour. What must the program do?"),
                N_(
                    "Yes. That is the whole solver: stop at an exit, push an unmarked neighbour, or else pop. You are "
                    "ready to write your own."
                ),
                step=5,
                answers=[
                    (
                        "return",
                        N_("That gives up at the first dead end. The cells under the top may still have ways to try."),
                    ),
                    (
                        "stack.push(maze.start)",
                        N_(
                            "The start is already on the stack, at the bottom. The search needs to go back only one "
                            "cell."
                        ),
                    ),
                    ("stack.pop()", None),
                ],
                is_code=True,
            ),
        ),
    ),
    Lesson(
        "own-solver",
        N_("Your own solver"),
        N_("Complete a solver in Python, C or Java, and watch it run each time that you save."),
        plan_for(LOOP)._replace(tape=tape_of("UURRDDL-R")),
        (),
    ),
)
