H = 0
W = 0
sr = 0
sc = 0
er = 0
ec = 0
grid = [[' '] * 8 for _ in range(4)]
seen = [[False] * 8 for _ in range(4)]
dr = [1, -1, 0, 0]
dc = [0, 0, 1, -1]

def search():
    todo = []
    todo.append(sr * (W + 1) + sc)
    while todo:
        cell = todo.pop(0)
        r = cell // (W + 1)
        c = cell % (W + 1)
        if r == er and c == ec:
            return True
        if not (not seen[r - 1][c - 1]):
            continue
        seen[r - 1][c - 1] = True
        for k in range(0, 4):
            nr = r + dr[k]
            nc = c + dc[k]
            if nr >= 1 and nr <= H and nc >= 1 and nc <= W and grid[nr - 1][nc - 1] != '#' and not seen[nr - 1][nc - 1]:
                todo.append(nr * (W + 1) + nc)
    return False

H, W = map(int, input().split())
for i in range(1, H + 1):
    line = input()
    for j in range(1, W + 1):
        grid[i - 1][j - 1] = line[j - 1]
        if grid[i - 1][j - 1] == 'S':
            sr = i
            sc = j
        if grid[i - 1][j - 1] == 'E':
            er = i
            ec = j
total = 0
for i in range(1, H + 1):
    for j in range(1, W + 1):
        if grid[i - 1][j - 1] != '#':
            total += 1
print('Free:', total)
if search():
    print('Found a path')
else:
    print('No path')
