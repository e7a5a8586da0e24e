#include <stdio.h>
#include <stdlib.h>
#define M 3
#define N 5
int mg[M + 2][N + 2] = {{1,1,1,1,1,1,1},{1,0,0,0,1,0,1},{1,0,1,0,0,0,1},{1,0,1,1,1,0,1},{1,1,1,1,1,1,1}};
typedef struct { int i, j, di; } Box;
typedef struct { Box data[100]; int top; } Stack;

int mgpath(int xi, int yi, int xe, int ye) {
    int i, j, di, find;
    Stack st;
    st.top = -1;
    st.top++;
    st.data[st.top].i = xi; st.data[st.top].j = yi; st.data[st.top].di = -1;
    mg[xi][yi] = -1;
    while (st.top > -1) {
        i = st.data[st.top].i; j = st.data[st.top].j; di = st.data[st.top].di;
        if (i == xe && j == ye) {
            for (int k = 0; k <= st.top; k++) printf("(%d,%d)", st.data[k].i, st.data[k].j);
            return 1;
        }
        find = 0;
        while (di < 3 && !find) {
            di++;
            switch (di) {
            case 0: i = st.data[st.top].i - 1; j = st.data[st.top].j; break;
            case 1: i = st.data[st.top].i + 1; j = st.data[st.top].j; break;
            case 2: i = st.data[st.top].i; j = st.data[st.top].j - 1; break;
            case 3: i = st.data[st.top].i; j = st.data[st.top].j + 1; break;
            }
            if (mg[i][j] == 0) find = 1;
        }
        if (find) {
            st.data[st.top].di = di;
            st.top++;
            st.data[st.top].i = i; st.data[st.top].j = j; st.data[st.top].di = -1;
            mg[i][j] = -1;
        } else {
            mg[st.data[st.top].i][st.data[st.top].j] = 0;
            st.top--;
        }
    }
    return 0;
}

int main() { mgpath(1, 1, M, N); system("pause"); getchar(); }
