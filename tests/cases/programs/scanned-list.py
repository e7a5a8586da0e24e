maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


class Node:
    def __init__(self, parent, position):
        self.parent, self.position = parent, position
        self.g = parent.g + 1 if parent else 0
        self.f = self.g + 9 - sum(position)

    def __eq__(self, other):
        return self.position == other.position


goal, waiting, closed = Node(None, (3, 6)), [Node(None, (0, 0))], []
while waiting:
    node = min(waiting, key=lambda each: each.f)
    waiting.remove(node)
    closed.append(node)
    if node == goal:
        break
    children = [Node(node, cell) for cell in near(*node.position)]
    for child in children:
        if child not in closed and child not in waiting:
            waiting.append(child)
