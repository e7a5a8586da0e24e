#include <stdlib.h>
int maze[5][7] = {{1,1,1,1,1,1,1},{1,0,0,0,1,0,1},{1,0,1,0,0,0,1},{1,0,1,1,1,0,1},{1,1,1,1,1,1,1}};
typedef struct { int x, y; } Pos;
typedef struct { int ord; Pos seat; int di; } Elem;
typedef struct { Elem *base, *top; int size; } SqStack;
void Push(SqStack &S, Elem e) { *S.top++ = e; }
void Pop(SqStack &S, Elem &e) { e = *--S.top; }
Pos Next(Pos p, int di) { p.x += (di == 2) - (di == 1); p.y += (di == 4) - (di == 3); return p; }
int main() {
    SqStack S; Elem e; Pos cur = {1, 1}, end = {3, 5}; int step = 1;
    S.base = S.top = (Elem *)malloc(50 * sizeof(Elem));
    do {
        if (maze[cur.x][cur.y] == 0) {
            maze[cur.x][cur.y] = 2;
            e.ord = step++; e.seat = cur; e.di = 1;
            Push(S, e);
            if (cur.x == end.x && cur.y == end.y) break;
            cur = Next(cur, 1);
        } else {
            Pop(S, e);
            while (e.di == 4 && S.top != S.base) { maze[e.seat.x][e.seat.y] = 3; Pop(S, e); }
            if (e.di < 4) { e.di++; Push(S, e); cur = Next(e.seat, e.di); }
        }
    } while (S.top != S.base);
    while (S.top != S.base) Pop(S, e);
}
