"""Small programs that differ in how they test for their exit, and in how they keep their walls."""

MAZE = """\
maze = [[0, 0, 0, 1, 0, 0, 0], [0, 1, 0, 1, 0, 1, 0], [0, 1, 0, 0, 0, 1, 0], [1, 1, 1, 1, 1, 0, 0]]
def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] < 1]
"""
SEARCHES = {
    "stack": """\
stack, seen = [(0, 0)], {(0, 0)}
while stack:
    r, c = stack[-1]
    if TEST: break
    new = [cell for cell in near(r, c) if cell not in seen]
    if new: seen.add(new[0]); stack.append(new[0])
    else: stack.pop()
""",
    "loop": """\
stack, seen, r, c = [(0, 0)], {(0, 0)}, 0, 0
while not (TEST):
    new = [cell for cell in near(r, c) if cell not in seen]
    if new: seen.add(new[0]); stack.append(new[0])
    else: stack.pop()
    if not stack: break
    r, c = stack[-1]
""",
    "queue": """\
queue, seen = [(0, 0)], {(0, 0)}
while queue:
    r, c = queue.pop(0)
    if TEST: break
    for cell in near(r, c):
        if cell not in seen: seen.add(cell); queue.append(cell)
""",
    "beside": """\
def solve():
    queue, seen = [(0, 0)], {(0, 0)}
    while queue:
        for r, c in near(*queue.pop(0)):
            if TEST: return
            if (r, c) not in seen: seen.add((r, c)); queue.append((r, c))
solve()
""",
    "calls": """\
seen = set()
def walk(r, c):
    if TEST: return True
    seen.add((r, c))
    for a, b in near(r, c):
        if (a, b) not in seen and walk(a, b): return True
    return False
walk(0, 0)
""",
}


def program(search, test, before=""):
    return f"{MAZE}{before}\n{SEARCHES[search].replace('TEST', test)}"


# By rule: the search, its test, and what comes before it.
EXITS = {
    "marks": (
        "stack",
        "marks[3][6] == 2 or mark(r, c)",
        "marks = [[0] * 7 for row in maze]\ndef mark(r, c): marks[r][c] = 2",
    ),
    "edges": ("queue", "r == 3"),
    "edges, beside the cell in hand": ("beside", "r == 3"),
    "distances": ("loop", "abs(r - 3) + abs(c - 6) == 0"),
    "members": ("beside", "(r, c) in [(3, 6), (3, 5)]"),
    "helpers": ("queue", "is_out(r, c)", "def is_out(r, c): return r >= 3 and c >= 6"),
    "results": ("calls", "r >= 3 and c >= 6"),
    "both halves run": ("beside", "(r == 3) & (c == 6)"),
    "rare, but it passes": ("stack", "r + c > 7 and r == 3 and c == 6"),
}
NO_EXITS = {
    "a row or a column": ("loop", "r == 3 or c == 6"),
    "nothing is recorded": ("queue", "r >= 3 and c >= 6"),
    "the search goes on": ("queue", "r == 3 and c < 0"),
    "the helper reads the maze": (
        "stack",
        "is_stuck(r, c)",
        "def is_stuck(r, c): return len(near(r, c)) < 2 and r > 0",
    ),
    "rare": ("queue", "(r, c) > (2, 3) > (r, c - 2) and r == 2 and c == 3"),
}
MENU = """\
maze = [[1, 1, 0, 1], [1, 0, 0, 0], [1, 1, 1, 0], [0, 1, 0, 1]]
stack, seen = [6], {6}
while stack:
    r, c = divmod(stack[-1], 4)
    if r == 3 and c == 2: break
    near = (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)
    new = [a * 4 + b for a, b in near if 0 <= a < 4 and 0 <= b < 4 and maze[a][b] < 1 and a * 4 + b not in seen]
    if new: seen.add(new[0]); stack.append(new[0])
    else: stack.pop()
for choice in 2, 3:
    if choice == 3: break
"""
FLAT = """\
board = [0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1]
seen = set()
def walk(r, c):
    if r == 1 and c == 0: return True
    seen.add((r, c))
    for a, b in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
        if 0 <= a < 4 and 0 <= b < 7 and board[a * 7 + b] != 1 and (a, b) not in seen and walk(a, b): return True
walk(1, 1)
"""
UNBOUNDED = """\
board = [[0] * 20 for row in range(20)]
for r, row in enumerate(["0000", "0110", "0010"]):
    for c, digit in enumerate(row): board[r][c] = int(digit)
queue, seen = [(2, 1)], {(2, 1)}
while (cell := queue.pop(0)) != (2, 3):
    r, c = cell
    for a, b in (r + 1, c), (r, c - 1), (r, c + 1), (r - 1, c):
        if board[a][b] != 1 and (a, b) not in seen: seen.add((a, b)); queue.append((a, b))
"""
RETRIED = """\
def walk(board, last, r, c):
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= a <= last and 0 <= b <= last and board[a][b] == ".":
            board[a][b] = "*"
            if (a == last and b == last) or walk(board, last, a, b): return True
def solve(text):
    board = [list(row) for row in text.split()]
    walk(board, len(board) - 1, 0, 0)
solve("*..#. .#.#. ##.#. ####. .....")
solve("*.... .###. ...#. .#... .#.#.")
solve("*.#.. ..... .#.#. ..... ..##.")
"""
SIGN = """\
board = [[0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 1, 0], [0, 9, 0, 0]]
def walk(r, c):
    if board[r][c] == 9: return True
    if board[r][c] > 0: return False
    board[r][c] = 2
    for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= a < 4 and 0 <= b < 4: walk(a, b)
walk(0, 0)
"""
DIRECTIONS = """\
board = [[0, 1, 0], [0, 1, 0], [1, 0, 0]]
ways = [[0, 1], [1, 0], [0, -1], [-1, 0]]
stack, seen = [(0, 0)], {(0, 0)}
while stack and stack[-1] != (2, 2):
    r, c = stack[-1]
    for k in range(4):
        a, b = r + ways[k][0], c + ways[k][1]
        if 0 <= a < 3 and 0 <= b < 3 and board[a][b] == 0 and (a, b) not in seen:
            seen.add((a, b)); stack.append((a, b))
            break
    else: stack.pop()
"""
MAZES = {
    "a number that follows a read is a sign": (SIGN, "S.#. #... .##. .E.."),
    "a table of directions is no maze": (DIRECTIONS, "S#. .#. #.E"),
    "later mazes are left alone": (RETRIED, "S..#. .#.#. ##.#. ####. ....E"),
    "a short search shows the width": (FLAT, "..#.... ES#..## ...#... .#...##"),
    "it runs off the part that was filled in": (UNBOUNDED, ".... .##. .S#E"),
}
CARVED = """\
board = [[0] * 12 for row in range(12)]
for r in range(7):
    for c in range(5): board[r][c] = 1
def carve(r, c):
    board[r][c] = 0
    for a, b in (0, 1), (1, 0), (0, -1), (-1, 0):
        if 0 <= r + 2 * a < 7 and 0 <= c + 2 * b < 5 and board[r + 2 * a][c + 2 * b] == 1:
            board[r + a][c + b] = 0
            carve(r + 2 * a, c + 2 * b)
carve(0, 0)
"""

# A maze of 4 by 4 cells. The bits are the open sides: 1 up, 2 down, 4 left and 8 right.
MASKS = """\
masks = [[10, 12, 6, 2], [3, 10, 5, 3], [3, 9, 12, 7], [9, 12, 4, 1]]
WAYS = [(1, -1, 0), (2, 1, 0), (4, 0, -1), (8, 0, 1)]
"""
FLAGS = """\
class Room:
    def __init__(self, mask):
        self.up, self.down, self.left, self.right = (not mask & bit for bit in (1, 2, 4, 8))
rooms = [[Room(mask) for mask in row] for row in masks]
"""
BETWEEN = {
    "bits": f"""{MASKS}\
def near(r, c):
    return [(r + a, c + b) for bit, a, b in WAYS if masks[r][c] & bit]
""",
    "fields": f"""{MASKS}{FLAGS}\
def near(r, c):
    walls = rooms[r][c].up, rooms[r][c].down, rooms[r][c].left, rooms[r][c].right
    return [(r + a, c + b) for wall, (bit, a, b) in zip(walls, WAYS) if not wall]
""",
    "object": f"""{MASKS}{FLAGS}\
def near(r, c):
    room = rooms[r][c]
    return [(r + a, c + b) for wall, (bit, a, b) in zip((room.up, room.down, room.left, room.right), WAYS) if not wall]
""",
    "two-grids": f"""{MASKS}\
below = [[int(not mask & 2) for mask in row] for row in masks]
right = [[int(not mask & 8) for mask in row] for row in masks]
def near(r, c):
    walls = r < 1 or below[r - 1][c], below[r][c], c < 1 or right[r][c - 1], right[r][c]
    return [(r + a, c + b) for wall, (bit, a, b) in zip(walls, WAYS) if not wall]
""",
}
