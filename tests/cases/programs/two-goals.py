maze = [[0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 1]]
far = [[-1] * 4 for row in maze]
far[0][0] = 0
queue = [(0, 0)]
while queue:
    r, c = queue.pop(0)
    if r == 3 and c == 3:  # This cell is a wall, and the answer is about another.
        break
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= a < 4 and 0 <= b < 4 and maze[a][b] == 0 and far[a][b] < 0:
            far[a][b] = far[r][c] + 1
            queue.append((a, b))
print(far[3][0])
