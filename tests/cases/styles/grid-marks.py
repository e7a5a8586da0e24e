MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def solve(maze, stack):
    grid = maze.grid
    r, c = maze.start
    grid[r][c] = "*"
    stack.push((r, c))
    while stack:
        r, c = stack.peek()
        for dr, dc in MOVES:
            nr, nc = r + dr, c + dc
            if nr >= 0 and nr < maze.rows and nc >= 0 and nc < maze.cols and grid[nr][nc] in ".E":
                stack.push((nr, nc))
                if grid[nr][nc] == "E":
                    return True
                grid[nr][nc] = "*"
                break
        else:
            stack.pop()
    return False
