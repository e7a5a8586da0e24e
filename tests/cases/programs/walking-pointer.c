#include <stdlib.h>
struct Node { int r, c; struct Node *next; };
int maze[6][6] = {{1, 1, 1, 1, 1, 1}, {1, 0, 0, 0, 1, 1}, {1, 1, 1, 0, 1, 1},
                  {1, 0, 0, 0, 1, 1}, {1, 0, 1, 0, 0, 1}, {1, 1, 1, 1, 1, 1}};
int dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};

void append(struct Node *list, int r, int c) {
    struct Node *walker = list, *node = calloc(1, sizeof *node);
    while (walker->next) walker = walker->next;
    node->r = r;
    node->c = c;
    walker->next = node;
    walker = walker->next;
    walker->next = NULL;
}

int main(void) {
    struct Node *route = malloc(sizeof *route);
    int r = 1, c = 1, k = 0, shown = 0;
    route->next = NULL;
    append(route, r, c);
    while (!(r == 4 && c == 4)) {
        for (k = 0; k < 36; k++) shown += maze[k / 6][k % 6];
        maze[r][c] = 2;
        for (k = 0; maze[r + dr[k]][c + dc[k]] != 0; k++) {}
        r += dr[k];
        c += dc[k];
        append(route, r, c);
    }
    return 0;
}
