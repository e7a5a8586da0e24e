from collections import deque

graph = {
    (0, 0): [(1, 0)],
    (1, 0): [(0, 0), (2, 0)],
    (2, 0): [(1, 0), (2, 1)],
    (2, 1): [(2, 0), (2, 2)],
    (2, 2): [(2, 1), (1, 2)],
    (1, 2): [(2, 2), (0, 2)],
    (0, 2): [(1, 2), (0, 3)],
    (0, 3): [(0, 2)],
}
queue = deque([(0, 0)])
seen = {(0, 0)}
while queue:
    cell = queue.popleft()
    if cell == (0, 3):
        break
    for other in graph[cell]:
        if other not in seen:
            seen.add(other)
            queue.append(other)
