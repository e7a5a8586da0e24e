import heapq

maze = [".###", "..##", "#.##", "#.##", "#.##", "#.##", "#.##", "#E##"]
heap, seen = [(0, 0, 0)], {(0, 0)}
while heap:
    cost, x, y = heapq.heappop(heap)
    if (x, y) == (1, 7):
        break
    for nx, ny in (x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y):
        if 0 <= ny < 8 and 0 <= nx < 4 and maze[ny][nx] != "#" and (nx, ny) not in seen:
            seen.add((nx, ny))
            heapq.heappush(heap, (cost + 1, nx, ny))
            break
