maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


def solve():
    stack, seen = [(0, 0)], {(0, 0)}
    while stack:
        for r, c in near(*stack[-1]):
            if maze[r][c] == "E":
                return True
            if (r, c) not in seen:
                seen.add((r, c))
                stack.append((r, c))
                break
        else:
            stack.pop()


solve()
