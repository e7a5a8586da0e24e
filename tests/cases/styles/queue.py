def solve(maze, queue):
    came_from = {maze.start: None}
    queue.append(maze.start)
    while queue:
        cell = queue.popleft()
        if maze.is_exit(cell):
            route = []
            while cell is not None:
                route.append(cell)
                cell = came_from[cell]
            return route[::-1]
        for near in maze.neighbours(cell):
            if near not in came_from:
                came_from[near] = cell
                queue.append(near)
    return None
