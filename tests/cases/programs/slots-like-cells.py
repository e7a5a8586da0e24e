maze = ["...", "..#", "#..", "..."]
ways = [(0, 1), (1, 0)]
queue, seen, front, back = [0] * 20, {(0, 0)}, 0, 1
while front < back:
    r, c = divmod(queue[front], 3)
    front += 1
    if (r, c) == (3, 2):
        break
    for k in range(len(ways)):
        a, b = r + ways[k][0], c + ways[k][1]
        if 0 <= a < 4 and 0 <= b < 3 and maze[a][b] != "#" and (a, b) not in seen:
            seen.add((a, b))
            queue[back] = a * 3 + b
            back += 1
