#include <stdio.h>
int a[1005][1005], book[1005][1005];
struct { int x, y, steps; } que[1000000];
int main() {
    int n, m, sx, sy, ex, ey, head = 1, tail = 1, next[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) scanf("%d", &a[i][j]);
    scanf("%d %d %d %d", &sx, &sy, &ex, &ey);
    que[tail].x = sx; que[tail].y = sy; tail++;
    book[sx][sy] = 1;
    while (head < tail && !(que[head].x == ex && que[head].y == ey)) {
        for (int k = 0; k < 4; k++) {
            int x = que[head].x + next[k][0], y = que[head].y + next[k][1];
            if (a[x][y] == 0 && !book[x][y]) { book[x][y] = 1; que[tail].x = x; que[tail].y = y; tail++; }
        }
        head++;
    }
}
