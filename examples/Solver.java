/* Backtracking with a stack, for levels of # . S E. It reads the level and prints a trace.
 *
 *     clew watch dead-end --run "java examples/Solver.java"
 */
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Scanner;

public class Solver {
    // Clew gives the level's directions in the order to try them, such as U,D,L,R or D,R. UR is a diagonal.
    static final String[] ORDER = System.getenv().getOrDefault("CLEW_ORDER", "U,D,L,R").split(",");
    static final List<char[]> grid = new ArrayList<>();
    static final Deque<Entry> stack = new ArrayDeque<>();

    static class Entry {
        final int row, col;
        int di = -1; // the last direction that was tried from here

        Entry(int row, int col) {
            this.row = row;
            this.col = col;
        }
    }

    static boolean isOpen(int row, int col) {
        return row >= 0 && row < grid.size() && col >= 0 && col < grid.get(row).length && grid.get(row)[col] != '#';
    }

    /** Whether the cell is an exit. */
    static boolean push(int row, int col) {
        boolean isExit = grid.get(row)[col] == 'E';
        grid.get(row)[col] = '*'; // the mark
        stack.push(new Entry(row, col));
        System.out.println("push " + row + " " + col);
        return isExit;
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        boolean cutsCorners = false;
        while (input.hasNextLine()) {
            String line = input.nextLine();
            if (line.equals("; corners: cut"))
                cutsCorners = true;
            if (line.startsWith(";"))
                continue;
            grid.add(line.toCharArray());
            if (line.contains("S"))
                push(grid.size() - 1, line.indexOf('S'));
        }

        while (!stack.isEmpty()) {
            Entry top = stack.peek();
            if (++top.di == ORDER.length) {
                stack.pop();
                System.out.println("pop " + top.row + " " + top.col);
                continue;
            }
            String way = ORDER[top.di];
            int row = top.row + (way.contains("D") ? 1 : way.contains("U") ? -1 : 0);
            int col = top.col + (way.contains("R") ? 1 : way.contains("L") ? -1 : 0);
            if (!isOpen(row, col) || grid.get(row)[col] == '*')
                continue;
            boolean passesAWall = !isOpen(top.row, col) || !isOpen(row, top.col);
            if ((cutsCorners || !passesAWall) && push(row, col))
                break;
        }
    }
}
