maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


class Node:
    def __init__(self, r, c):
        self.r, self.c, self.next = r, c, None


def last():
    node = head
    while node.next:
        node = node.next
    return node


def pop():
    node = head
    while node.next.next:
        node = node.next
    node.next = None


head, seen = Node(0, 0), {(0, 0)}
while (last().r, last().c) != (3, 6):
    new = [cell for cell in near(last().r, last().c) if cell not in seen]
    if new:
        seen.add(new[0])
        last().next = Node(*new[0])
    else:
        pop()
