board = [[0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]]
board[0][0] = board[0][1] = 2


def is_out(r, c):
    return r >= 3 and c <= 0


def walk(r, c):
    if is_out(r, c):
        return True
    for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= a < 4 and 0 <= b < 4 and board[a][b] != 1 and board[a][b] != 2:
            board[a][b] = 2
            if walk(a, b):
                return True
    return False


walk(0, 1)
