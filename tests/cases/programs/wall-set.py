maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]
walls = {(r, c) for r in range(4) for c in range(7) if maze[r][c] == "#"}


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and (a, b) not in walls]


stack, seen = [(0, 0)], {(0, 0)}
while stack and stack[-1] != (3, 6):
    new = [cell for cell in near(*stack[-1]) if cell not in seen]
    if new:
        seen.add(new[0])
        stack.append(new[0])
    else:
        stack.pop()
