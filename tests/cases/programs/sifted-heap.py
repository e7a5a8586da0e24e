maze = ["S..#...", ".#.#.#.", ".#...#.", ".####.E"]


def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]


def push(entry):
    heap.append(entry)
    at = len(heap) - 1
    while at and heap[at] < heap[(at - 1) // 2]:
        parent = heap[(at - 1) // 2]
        heap[(at - 1) // 2] = heap[at]
        heap[at] = parent
        at = (at - 1) // 2


def pop():
    top = heap[0]
    heap[0] = heap[-1]
    heap.pop()
    heap.sort()
    return top


heap, seen = [], {(0, 0)}
push((0, 0, 0))
while heap:
    cost, r, c = pop()
    if (r, c) == (3, 6):
        break
    for a, b in near(r, c):
        if (a, b) not in seen:
            seen.add((a, b))
            push((cost + 1, a, b))
