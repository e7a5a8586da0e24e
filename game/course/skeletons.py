"""The text of a starter folder: a solver to complete, with its comments in the user's language, and a README."""

import json
import os
import re
from textwrap import wrap
from typing import NamedTuple

from game.text import N_, _

WIDTH = 100
WORDS = re.compile(r'(# |// ).*|"(\\.|[^"\\\n])*"|\s')  # comments, strings and spaces
COMMENTS = {
    "about": N_("Your maze solver. Do steps 1 to 4 below. README.md says how to run it."),
    "tools": N_("What you can use:"),
    "start": N_("the cell where the search begins"),
    "neighbours": N_("the open cells next to a cell, in the order to try them"),
    "directions": N_("how many directions there are to try: 2, 4 or 8, as the level says"),
    "neighbour": N_("the next cell in direction di, from 0 to directions - 1"),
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
int directions;                     // {directions}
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
int rows, cols, row_steps[8], col_steps[8], cuts_corners;

void fail(const char *message) {{
    fprintf(stderr, "%s\\n", message);
    exit(2);
}}

Cell neighbour(Cell cell, int di) {{
    const Cell nowhere = {{-1, -1}};
    if (di < 0 || di >= directions)
        return nowhere;
    Cell next = {{cell.row + row_steps[di], cell.col + col_steps[di]}};
    int is_clear = is_open((Cell){{next.row, cell.col}}) && is_open((Cell){{cell.row, next.col}});
    return row_steps[di] && col_steps[di] && !is_clear && !cuts_corners ? nowhere : next;
}}

void read_order(const char *order) {{
    for (directions = 1; *order; order++) {{
        directions += *order == ',';
        row_steps[directions - 1] += (*order == 'D') - (*order == 'U');
        col_steps[directions - 1] += (*order == 'R') - (*order == 'L');
    }}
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
    read_order(getenv("CLEW_ORDER") ? getenv("CLEW_ORDER") : "U,D,L,R");
    while (fgets(line, sizeof line, stdin)) {{
        if (strstr(line, "; corners: cut"))
            cuts_corners = 1;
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
//   directions           {directions}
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

    static final String[] ORDER = System.getenv().getOrDefault("CLEW_ORDER", "U,D,L,R").split(",");
    static final int directions = ORDER.length;
    static final Cell NOWHERE = new Cell(-1, -1);
    static final List<String> grid = new ArrayList<>();
    static boolean[][] marks;
    static boolean cutsCorners;

    static void fail(String message) {{
        byte[] line = (message + "\\n").getBytes(StandardCharsets.UTF_8);
        System.err.write(line, 0, line.length);
        System.exit(2);
    }}

    static Cell neighbour(Cell cell, int di) {{
        if (di < 0 || di >= directions)
            return NOWHERE;
        int down = ORDER[di].contains("D") ? 1 : ORDER[di].contains("U") ? -1 : 0;
        int right = ORDER[di].contains("R") ? 1 : ORDER[di].contains("L") ? -1 : 0;
        Cell next = new Cell(cell.row + down, cell.col + right);
        boolean isClear = isOpen(new Cell(next.row, cell.col)) && isOpen(new Cell(cell.row, next.col));
        return down != 0 && right != 0 && !isClear && !cutsCorners ? NOWHERE : next;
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
            if (line.equals("; corners: cut"))
                cutsCorners = true;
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


def is_skeleton(source: str) -> bool:
    """Whether a source is still as it was handed out. Comments and strings are ignored, because they are translated."""
    code = WORDS.sub("", source)
    return any(code == WORDS.sub("", skeleton(language)) for language in LANGUAGES)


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
