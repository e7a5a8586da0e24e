maze = ["#########", "#S..#...#", "#.#...#.#", "#.#.###.#", "#.#...#E#", "#########"]
stack, last, seen = [(1, 1)], [], set()
while stack:
    r, c = stack.pop()
    if maze[r][c] == "E":
        break
    if maze[r][c] != "#" and (r, c) not in seen:
        seen.add((r, c))
        last.append((r, c))
        for cell in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            stack.append(cell)
        last.pop()
