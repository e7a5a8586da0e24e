def search(maze):
    queue, seen = [(0, 0)], {(0, 0)}
    while queue:
        r, c = queue.pop(0)
        if maze[r][c] == "E":
            return
        for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= a < len(maze) and 0 <= b < 7 and maze[a][b] != "#" and (a, b) not in seen:
                seen.add((a, b))
                queue.append((a, b))


small = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]
large = ["S..#...", ".......", ".#...#.", ".......", "...#...", ".......", ".#...#.", "......E"]
search(small)
search(large)
