#include <stdlib.h>
int maze[5][7] = {{1,1,1,1,1,1,1},{1,0,0,0,1,0,1},{1,0,1,0,0,0,1},{1,0,1,1,1,0,1},{1,1,1,1,1,1,1}};
int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};
struct Node { int r, c; struct Node *next; } *top;
void push(int r, int c) { struct Node *n = malloc(sizeof *n); n->r = r; n->c = c; n->next = top; top = n; maze[r][c] = 2; }
void pop(void) { struct Node *below = top->next; free(top); top = below; }
int main(void) {
    push(1, 1);
    while (top && !(top->r == 3 && top->c == 5)) {
        int d = 0;
        while (d < 4 && maze[top->r + dr[d]][top->c + dc[d]]) d++;
        if (d == 4) pop(); else push(top->r + dr[d], top->c + dc[d]);
    }
}
