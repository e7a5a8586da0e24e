import random

random.seed(4)
maze = [[1] * 9 for _ in range(9)]


def carve(r, c):
    maze[r][c] = 0
    for down, right in random.sample([(-2, 0), (2, 0), (0, -2), (0, 2)], 4):
        if 0 < r + down < 9 and 0 < c + right < 9 and maze[r + down][c + right]:
            maze[r + down // 2][c + right // 2] = 0
            carve(r + down, c + right)


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 9 and 0 <= b < 9 and maze[a][b] == 0]


carve(1, 1)
stack, seen = [(1, 1)], {(1, 1)}
while stack and stack[-1] != (7, 7):
    new = [cell for cell in near(*stack[-1]) if cell not in seen]
    if new:
        seen.add(new[0])
        stack.append(new[0])
    else:
        stack.pop()
