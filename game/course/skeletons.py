"""The text of a starter folder: a solver to complete, with its comments in the user's language, and a README."""

import json
import os
from textwrap import wrap
from typing import NamedTuple

from game.text import N_, _

WIDTH = 100
COMMENTS = {
    "about": N_("Your maze solver. Do steps 1 to 4 below. README.md says how to run it."),
    "tools": N_("What you can use:"),
    "start": N_("the cell where the search begins"),
    "neighbours": N_("the open cells next to a cell, in the order to try them"),
    "neighbour": N_("the next cell in direction di: 0 is up, 1 down, 2 left and 3 right"),
    "is_open": N_("whether a cell is in the maze, and is not a wall"),
    "is_exit": N_("whether a cell is an exit"),
    "is_marked": N_("whether a cell is marked"),
    "mark": N_("mark a cell"),
    "push": N_("put a cell on top of the stack"),
    "pop": N_("take the top cell off the stack"),
    "step_1": N_("Step 1: if the top is an exit, return. The stack is then the route."),
    "step_2": N_("Step 2: look for the first neighbour of the top that is not marked."),
    "step_3": N_("Step 3: if there is one, mark it and push it. If there is none, pop."),
    "step_4": N_("Step 4: delete the next line."),
    "given": N_("The rest is ready. Clew sends the maze to this program, and reads the steps that it prints."),
}
NOT_WRITTEN = N_("The loop is not written yet. Do steps 1 to 4 in {file}, and save it.")
PYTHON = """\
# {about}
#
# {tools}
#   maze.start             {start}
#   maze.neighbours(cell)  {neighbours}
#   maze.is_exit(cell)     {is_exit}
#   cell in marked         {is_marked}
#   marked.add(cell)       {mark}
#   stack.push(cell)       {push}
#   stack.pop()            {pop}


def solve(maze, stack):
    marked = {{maze.start}}
    stack.push(maze.start)
    while len(stack) > 0:
        top = stack.peek()

        # {step_1}

        # {step_2}

        # {step_3}

        # {step_4}
        raise NotImplementedError({not_written})
"""
C = """\
// {about}
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX 1024

typedef struct {{ int row, col; }} Cell;
Cell stack[MAX * MAX];
int size;

// {tools}
Cell neighbour(Cell cell, int di);  // {neighbour}
int is_open(Cell cell);             // {is_open}
int is_exit(Cell cell);             // {is_exit}
int is_marked(Cell cell);           // {is_marked}
void mark(Cell cell);               // {mark}
void push(Cell cell);               // {push}
void pop(void);                     // {pop}
void fail(const char *message);

void solve(Cell start) {{
    mark(start);
    push(start);
    while (size > 0) {{
        Cell top = stack[size - 1];

        // {step_1}

        // {step_2}

        // {step_3}

        // {step_4}
        fail({not_written});
    }}
}}

// {given}

char grid[MAX][MAX + 2], marks[MAX][MAX];
int rows, cols;

void fail(const char *message) {{
    fprintf(stderr, "%s\\n", message);
    exit(2);
}}

Cell neighbour(Cell cell, int di) {{
    const int down[] = {{-1, 1, 0, 0}}, right[] = {{0, 0, -1, 1}};
    return (Cell){{cell.row + down[di], cell.col + right[di]}};
}}

int is_open(Cell cell) {{
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols && grid[cell.row][cell.col] != '#';
}}

int is_exit(Cell cell) {{ return is_open(cell) && grid[cell.row][cell.col] == 'E'; }}
int is_marked(Cell cell) {{ return is_open(cell) && marks[cell.row][cell.col]; }}

void mark(Cell cell) {{
    if (is_open(cell))
        marks[cell.row][cell.col] = 1;
}}

void push(Cell cell) {{
    printf("push %d %d\\n", cell.row, cell.col);
    if (size == MAX * MAX)
        fail({full});
    stack[size++] = cell;
}}

void pop(void) {{
    if (size == 0)
        fail({empty});
    size--;
    printf("pop %d %d\\n", stack[size].row, stack[size].col);
}}

int main(void) {{
    static char line[MAX + 2];
    Cell start = {{0, 0}};
    setvbuf(stdout, NULL, _IONBF, 0);
    while (fgets(line, sizeof line, stdin)) {{
        if (line[0] == ';')
            continue;
        cols = (int)strcspn(line, "\\r\\n");
        if (rows == MAX || cols > MAX)
            fail({too_large});
        if (strchr(line, 'S'))
            start = (Cell){{rows, (int)(strchr(line, 'S') - line)}};
        strcpy(grid[rows++], line);
    }}
    solve(start);
    return 0;
}}
"""
JAVA = """\
// {about}
//
// {tools}
//   neighbour(cell, di)  {neighbour}
//   isOpen(cell)         {is_open}
//   isExit(cell)         {is_exit}
//   isMarked(cell)       {is_marked}
//   mark(cell)           {mark}
//   push(cell)           {push}
//   pop()                {pop}

import java.nio.charset.StandardCharsets;
import java.util.*;

public class Solver {{
    static final Deque<Cell> stack = new ArrayDeque<>();

    static void solve(Cell start) {{
        mark(start);
        push(start);
        while (!stack.isEmpty()) {{
            Cell top = stack.peek();

            // {step_1}

            // {step_2}

            // {step_3}

            // {step_4}
            fail({not_written});
        }}
    }}

    // {given}

    static class Cell {{
        final int row, col;

        Cell(int row, int col) {{
            this.row = row;
            this.col = col;
        }}
    }}

    static final int[] DOWN = {{-1, 1, 0, 0}}, RIGHT = {{0, 0, -1, 1}};
    static final List<String> grid = new ArrayList<>();
    static boolean[][] marks;

    static void fail(String message) {{
        byte[] line = (message + "\\n").getBytes(StandardCharsets.UTF_8);
        System.err.write(line, 0, line.length);
        System.exit(2);
    }}

    static Cell neighbour(Cell cell, int di) {{
        return new Cell(cell.row + DOWN[di], cell.col + RIGHT[di]);
    }}

    static boolean isOpen(Cell cell) {{
        return cell.row >= 0 && cell.row < marks.length && cell.col >= 0 && cell.col < marks[0].length
                && grid.get(cell.row).charAt(cell.col) != '#';
    }}

    static boolean isExit(Cell cell) {{
        return isOpen(cell) && grid.get(cell.row).charAt(cell.col) == 'E';
    }}

    static boolean isMarked(Cell cell) {{
        return isOpen(cell) && marks[cell.row][cell.col];
    }}

    static void mark(Cell cell) {{
        if (isOpen(cell))
            marks[cell.row][cell.col] = true;
    }}

    static void push(Cell cell) {{
        System.out.println("push " + cell.row + " " + cell.col);
        stack.push(cell);
    }}

    static void pop() {{
        if (stack.isEmpty())
            fail({empty});
        Cell cell = stack.pop();
        System.out.println("pop " + cell.row + " " + cell.col);
    }}

    public static void main(String[] arguments) {{
        Scanner input = new Scanner(System.in);
        Cell start = null;
        while (input.hasNextLine()) {{
            String line = input.nextLine();
            if (line.startsWith(";"))
                continue;
            if (line.contains("S"))
                start = new Cell(grid.size(), line.indexOf('S'));
            grid.add(line);
        }}
        marks = new boolean[grid.size()][grid.get(0).length()];
        solve(start);
    }}
}}
"""


class Language(NamedTuple):
    name: str
    source: str  # the file to complete
    template: str
    flag: str  # the command-line flag that makes Clew run the solver
    advice: str  # tells the learner how to run the solver again


LANGUAGES = {
    "python": Language(
        "Python",
        "solver.py",
        PYTHON,
        "--solver solver.py",
        N_("The window runs your solver again each time that you save the file."),
    ),
    "c": Language(
        "C",
        "solver.c",
        C,
        f'--run "gcc solver.c -o solver && {os.path.join(os.curdir, "solver")}"',
        N_("You need the C compiler gcc. After you change the file, run the command again."),
    ),
    "java": Language(
        "Java",
        "Solver.java",
        JAVA,
        '--run "javac -encoding UTF-8 Solver.java && java -cp . Solver"',
        N_("You need a Java Development Kit (JDK). After you change the file, run the command again."),
    ),
}


def skeleton(language: str) -> str:
    messages = {
        "not_written": _(NOT_WRITTEN, file=LANGUAGES[language].source),
        "full": _("the stack is full"),
        "empty": _("the stack is empty"),
        "too_large": _("the maze is too large for this program"),
    }
    # A JSON string is also a valid string in Python, C and Java.
    literals = {name: json.dumps(text, ensure_ascii=False) for name, text in messages.items()}
    return LANGUAGES[language].template.format(**{name: _(text) for name, text in COMMENTS.items()}, **literals)


def readme(language: str, levels: dict[str, str]) -> str:
    """`levels` has each level's path in the folder, and what it tests."""
    source, flag, first = LANGUAGES[language].source, LANGUAGES[language].flag, next(iter(levels))
    parts = [
        "# " + _("Your maze solver"),
        _paragraph(
            _(
                "Open `{file}` in a text editor, and do steps 1 to 4. Your program looks for the exit of a maze with a "
                "stack. Clew checks each push and pop, and shows the first mistake with its reason.",
                file=source,
            )
        ),
        "## " + _("Watch it run"),
        _("Open a terminal in this folder, and type:"),
        f"```sh\nclew watch {first} {flag}\n```",
        _(LANGUAGES[language].advice),
        "## " + _("Try every level"),
        "\n".join(f"- `{path}`: {purpose}" for path, purpose in levels.items()),
        _("To get the result as text:"),
        f"```sh\nclew solve {first} {flag}\n```",
        "## " + _("If you are stuck"),
        _paragraph(
            _(
                "Type `clew`, and choose “Learn the stack”: it teaches each step. `{file}` is a finished solver to "
                "compare with yours.",
                file=f"examples/{source}",
            )
        ),
    ]
    return "\n\n".join(parts) + "\n"


def _paragraph(text: str) -> str:
    return "\n".join(wrap(text, WIDTH, break_long_words=False))
