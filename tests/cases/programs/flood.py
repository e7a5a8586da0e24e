maze = [
    [0, 0, 0, 1, 0, 0, 0],
    [0, 1, 0, 1, 0, 1, 0],
    [0, 1, 0, 0, 0, 1, 0],
    [0, 1, 1, 1, 1, 0, 0],
]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] == 0]


queue, distance = [(0, 0)], [[-1] * 7 for _ in range(4)]
distance[0][0] = 0
while queue:
    r, c = queue.pop(0)
    for a, b in near(r, c):
        if distance[a][b] < 0:
            distance[a][b] = distance[r][c] + 1
            queue.append((a, b))
print(distance[3][6])
