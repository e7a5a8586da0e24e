from collections import deque

ROWS, COLS = 4, 5
walls = {(0, 1), (1, 1), (1, 3), (2, 3), (3, 1)}
goal = (3, 4)
queue = deque([(0, 0)])
seen = {(0, 0)}
while queue:
    row, col = queue.popleft()
    if (row, col) == goal:
        break
    for cell in ((row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)):
        if 0 <= cell[0] < ROWS and 0 <= cell[1] < COLS and cell not in walls and cell not in seen:
            seen.add(cell)
            queue.append(cell)
