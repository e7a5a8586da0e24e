#include <stdlib.h>
#include <conio.h>
int maze[5][7] = {{1,1,1,1,1,1,1},{1,0,0,0,1,0,1},{1,0,1,0,0,0,1},{1,0,1,1,1,0,1},{1,1,1,1,1,1,1}};
int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};
typedef struct Node { int r, c; struct Node *next; } Node;
void push(Node *head, int r, int c) { Node *n = malloc(sizeof *n); n->r = r; n->c = c; n->next = head->next; head->next = n; }
void pop(Node *head) { Node *n = head->next; head->next = n->next; free(n); }
int main() {
    Node *head = calloc(1, sizeof *head);
    push(head, 1, 1);
    maze[1][1] = 2;
    while (head->next && !(head->next->r == 3 && head->next->c == 5)) {
        int d = 0, r = head->next->r, c = head->next->c;
        while (d < 4 && maze[r + dr[d]][c + dc[d]]) d++;
        if (d == 4) { pop(head); continue; }
        maze[r + dr[d]][c + dc[d]] = 2;
        push(head, r + dr[d], c + dc[d]);
    }
    getch();
}
