maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]
cost = [[999] * 7 for row in maze]
waiting = [(r, c) for r in range(4) for c in range(7) if maze[r][c] != "#"]
cost[0][0] = 0
while waiting:
    r, c = min(waiting, key=lambda cell: cost[cell[0]][cell[1]])
    waiting.remove((r, c))
    if (r, c) == (3, 6):
        break
    for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#" and cost[r][c] + 1 < cost[a][b]:
            cost[a][b] = cost[r][c] + 1
