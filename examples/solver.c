/* Backtracking with a stack, for levels of # . S E. It reads the level and prints a trace.
 *
 *     cc examples/solver.c -o solver
 *     clew watch dead-end --run ./solver
 */
#include <stdio.h>
#include <string.h>

#define MAX 1024

static char grid[MAX][MAX + 2];
static struct { int row, col, di; } stack[MAX * MAX];
static int size;

static int push(int row, int col) {
    int is_exit = grid[row][col] == 'E';
    grid[row][col] = '#'; /* the mark */
    stack[size].row = row;
    stack[size].col = col;
    stack[size++].di = -1;
    printf("push %d %d\n", row, col);
    return is_exit;
}

int main(void) {
    const int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
    int rows = 0;
#ifdef _WIN32
    setvbuf(stdout, NULL, _IONBF, 0); /* so that a crash does not lose the steps before it */
#endif
    while (rows < MAX && fgets(grid[rows], MAX + 2, stdin))
        if (grid[rows][0] != ';')
            rows++;
    int cols = (int)strcspn(grid[0], "\n");
    for (int row = 0; row < rows; row++)
        if (strchr(grid[row], 'S'))
            push(row, (int)(strchr(grid[row], 'S') - grid[row]));

    while (size > 0) {
        int di = ++stack[size - 1].di;
        if (di == 4) {
            size--;
            printf("pop %d %d\n", stack[size].row, stack[size].col);
            continue;
        }
        int row = stack[size - 1].row + down[di], col = stack[size - 1].col + right[di];
        if (row >= 0 && row < rows && col >= 0 && col < cols && grid[row][col] != '#' && push(row, col))
            break;
    }
    return 0;
}
