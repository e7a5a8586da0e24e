def solve(maze, queue):
    seen = {maze.start}
    queue.append((maze.start, [maze.start]))
    while len(queue) > 0:
        cell, path = queue.popleft()
        for near in maze.neighbours(cell):
            if near in seen:
                continue
            seen.add(near)
            queue.append((near, path + [near]))
            if maze.is_exit(near):
                return path + [near]
    return []
