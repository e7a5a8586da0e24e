"""What a learner would write in the starter's skeleton."""

import re

LOOPS = {
    ".py": """\
        if maze.is_exit(top):
            return
        for cell in maze.neighbours(top):
            if cell not in marked:
                marked.add(cell)
                stack.push(cell)
                break
        else:
            stack.pop()""",
    ".c": """\
        if (is_exit(top)) return;
        int di = 0;
        while (di < directions && (!is_open(neighbour(top, di)) || is_marked(neighbour(top, di)))) di++;
        if (di == directions) pop();
        else { mark(neighbour(top, di)); push(neighbour(top, di)); }""",
}
LOOPS[".java"] = re.sub("is_(.)", lambda match: "is" + match[1].upper(), LOOPS[".c"])


def completed(source):
    return re.sub(r" +(raise Not|fail\(\"The loop).*", LOOPS[source.suffix], source.read_text("utf-8"))


# The right actions in each exercise of each lesson: U, D, L and R are arrows, - is a pop, and ! accepts.
COURSE = [
    ["RRDDRRUU", "R!"],
    ["LLDDLL", "RR!"],
    ["RR----RRRRUU", "RR!"],
    ["U-RRU-D-RR", "RRD-RR"],
    ["UUDUDU", "UURRDDLLUU", "UURRDDL-RR"],
    ["D-RRD----", "!"],
    ["UURRRRDD", "RRRR"],
    ["-RU-U-R-R-R-R-D-D-", "-RU-R-U-R-R-R-R-", "R!"],
    ["DDDDDDDDD!", "DDDDDDDD!", "DDDDDDDDDD!"],
    ["R!", "!", "RR!"],
]
KEYS = {"U": "up", "D": "down", "L": "left", "R": "right", "-": "backspace", "!": "return"}
BUTTONS = KEYS | {"-": "X", "!": "A"}


def presses(actions, names=KEYS):
    return " ".join(names[action] for action in actions)
