def solve(maze, stack):
    seen = [[False] * maze.cols for _ in range(maze.rows)]

    def go(r, c):
        if r < 0 or c < 0 or r >= maze.rows or c >= maze.cols:
            return False
        if maze.grid[r][c] == "#" or seen[r][c]:
            return False
        seen[r][c] = True
        stack.push((r, c))
        if maze.grid[r][c] == "E":
            return True
        if go(r + 1, c) or go(r, c + 1) or go(r - 1, c) or go(r, c - 1):
            return True
        stack.pop()
        return False

    print("found" if go(*maze.start) else "no route")
