/* Backtracking with a stack, for levels of # . S E. It reads the level and prints a trace.
 *
 *     cc examples/solver.c -o solver
 *     clew watch dead-end --run ./solver
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX 1024

static char grid[MAX][MAX + 2];
static struct { int row, col, di; } stack[MAX * MAX];
static int size;
static int row_steps[8], col_steps[8], directions = 1;

/* Clew gives the level's directions in the order to try them, such as U,D,L,R or D,R. UR is a diagonal. */
static void read_order(const char *order) {
    for (; *order; order++) {
        directions += *order == ',';
        row_steps[directions - 1] += (*order == 'D') - (*order == 'U');
        col_steps[directions - 1] += (*order == 'R') - (*order == 'L');
    }
}

static int push(int row, int col) {
    int is_exit = grid[row][col] == 'E';
    grid[row][col] = '*'; /* the mark */
    stack[size].row = row;
    stack[size].col = col;
    stack[size++].di = -1;
    printf("push %d %d\n", row, col);
    return is_exit;
}

int main(void) {
    int rows = 0;
    int cuts_corners = 0;
#ifdef _WIN32
    setvbuf(stdout, NULL, _IONBF, 0); /* so that a crash does not lose the steps before it */
#endif
    read_order(getenv("CLEW_ORDER") ? getenv("CLEW_ORDER") : "U,D,L,R");
    while (rows < MAX && fgets(grid[rows], MAX + 2, stdin)) {
        if (grid[rows][0] != ';')
            rows++;
        else if (strstr(grid[rows], "corners: cut"))
            cuts_corners = 1;
    }
    int cols = (int)strcspn(grid[0], "\n");
    for (int row = 0; row < rows; row++)
        if (strchr(grid[row], 'S'))
            push(row, (int)(strchr(grid[row], 'S') - grid[row]));

    while (size > 0) {
        int di = ++stack[size - 1].di;
        if (di == directions) {
            size--;
            printf("pop %d %d\n", stack[size].row, stack[size].col);
            continue;
        }
        int row = stack[size - 1].row + row_steps[di], col = stack[size - 1].col + col_steps[di];
        if (row < 0 || row >= rows || col < 0 || col >= cols || grid[row][col] == '#' || grid[row][col] == '*')
            continue;
        int passes_a_wall = grid[row - row_steps[di]][col] == '#' || grid[row][col - col_steps[di]] == '#';
        if ((cuts_corners || !passes_a_wall) && push(row, col))
            break;
    }
    return 0;
}
