typedef struct { int r, c; } Cell;
int maze[7][9] = {{0}, {0}, {0}, {0}, {0}, {0}, {0, 0, 0, 1, 0, 0, 0, 0, 1}}, seen[7][9];
int down[4] = {0, 1, -1, 0}, right[4] = {1, 0, 0, -1};

int main(void) {
    Cell stack[99] = {{0, 0}};
    int top = 0;
    maze[5][7] = 1;
    stack[top++] = (Cell){4, 6};
    seen[4][6] = 1;
    while (top > 0) {
        Cell at = stack[top - 1];
        int moved = 0;
        if (at.r == 0 && at.c == 0) return 0;
        for (int k = 0; k < 4 && !moved; k++) {
            int r = at.r + down[k], c = at.c + right[k];
            if (r >= 0 && r < 7 && c >= 0 && c < 9 && maze[r][c] == 0 && !seen[r][c]) {
                seen[r][c] = moved = 1;
                stack[top++] = (Cell){r, c};
            }
        }
        if (!moved) return 0;
    }
}
