package clewrecorder;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the instrumented copy of a program calls. */
public final class Hooks {
    private static final int BEGIN = 0, KEY = 1, MOST_NUMBERS = 3;
    private static final Map<String, Map<String, Variable[]>> scopes = new HashMap<>();
    private static final List<Frame> frames = new ArrayList<>();
    private static final List<Access> accesses = new ArrayList<>();
    private static int unwound; // Calls that an exception has left. They return only if it is caught.

    private static final class Frame {
        Map<String, Variable[]> scopes;
        Variable[] variables = {};
        Object[] values = {};
        Object result;
        boolean hasThrown;
        int accessesBefore;

        List<Object> look(String names, Object[] now) {
            variables = variables(names);
            values = now;
            return Variable.lookAt(variables, values, true);
        }

        private Variable[] variables(String names) {
            Variable[] found = scopes.get(names);
            if (found != null) return found;
            String[] each = names.isEmpty() ? new String[0] : names.split(" ");
            found = new Variable[each.length];
            for (int i = 0; i < each.length; i++)
                found[i] = each.length == 1 ? new Variable(names, null) : variables(each[i])[0];
            scopes.put(names, found);
            return found;
        }
    }

    public static synchronized void loaded(Class<?> type) {
        Variable.addStatics(type);
    }

    public static synchronized void call(String function, String names, Object[] values) {
        lookAgain();
        Frame frame = new Frame();
        if (!scopes.containsKey(function)) scopes.put(function, new HashMap<String, Variable[]>());
        frame.scopes = scopes.get(function);
        frame.accessesBefore = accesses.size();
        frame.look(names, values);
        frames.add(frame);
        List<Object> numbers = new ArrayList<>();
        boolean hasThis = names.equals("this") || names.endsWith(" this");
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (hasThis && i == values.length - 1 && !(numbers.isEmpty() && Table.cells.containsKey(value))) break;
            boolean isContainer = value instanceof Object[] || Values.isCollection(value) || value instanceof String;
            if (isContainer || Values.size(value) > MOST_NUMBERS || Variable.holdsGrid(value)) continue;
            List<Object> entry = Values.entry(value);
            numbers.addAll(entry.subList(0, Math.min(entry.size(), MOST_NUMBERS)));
        }
        Report.add("call", function, numbers);
    }

    /** Always returns true, so that it can stand before a loop's test. */
    public static synchronized boolean at(int line, int file, String names, Object[] values) {
        if (frames.isEmpty()) return true;
        Frame frame = innermost();
        failAccesses(frame.accessesBefore);
        for (; unwound > 0; unwound--) Report.add("return", null);
        Report.add("at", line, frame.look(names, values), file);
        return true;
    }

    /** For a copy whose expressions have no hooks, so that no write is seen. */
    public static synchronized boolean atAfterUnseenWrites(int line, int file, String names, Object[] values) {
        changedInBulk();
        return at(line, file, names, values);
    }

    public static synchronized void returns(Object value) {
        int size = Values.size(value);
        boolean isPlain = value instanceof Boolean || value instanceof Integer || value instanceof Long;
        if (size >= 0) innermost().result = new StringBuilder("{\"size\":").append(size).append('}');
        else innermost().result = isPlain ? value : null;
    }

    public static synchronized void threw() {
        innermost().hasThrown = true;
    }

    public static synchronized void leave() {
        failAccesses(innermost().accessesBefore);
        lookAgain();
        Frame frame = frames.remove(frames.size() - 1);
        if (frame.hasThrown) unwound++;
        else Report.add("return", frame.result);
    }

    public static synchronized void changedInBulk() {
        Table.bulkChanges++;
    }

    /** Nobody is watching the program's own animation. */
    public static void sleep(long... time) throws InterruptedException {}

    public static synchronized boolean isMissingRow(int row) {
        Object grid = accesses.get(accesses.size() - 1).root;
        return grid != null && (row < 0 || row >= Values.size(grid));
    }

    public static synchronized int row() {
        Object row = accesses.get(accesses.size() - 1).keys.get(0);
        return row instanceof Character ? (Character) row : ((Number) row).intValue();
    }

    public static synchronized int row(Object column) {
        accesses.get(accesses.size() - 1).keys.add(column);
        return row();
    }

    public static synchronized <T> T see(int role, String site, T value) {
        if (role == BEGIN) {
            accesses.add(new Access(site, value));
            return value;
        }
        int index = accesses.size() - 1;
        while (index >= 0 && accesses.get(index).site != site) index--; // Equal literals are one object.
        if (index < 0) return value;
        failAccesses(index + 1);
        if (role == KEY) accesses.get(index).add(value);
        else accesses.remove(index).finish(value);
        return value;
    }

    // A primitive must come back as a primitive, or == would compare boxes.
    public static boolean see(int role, String site, boolean value) { return see(role, site, (Boolean) value); }
    public static byte see(int role, String site, byte value) { return see(role, site, (Byte) value); }
    public static short see(int role, String site, short value) { return see(role, site, (Short) value); }
    public static char see(int role, String site, char value) { return see(role, site, (Character) value); }
    public static int see(int role, String site, int value) { return see(role, site, (Integer) value); }
    public static long see(int role, String site, long value) { return see(role, site, (Long) value); }
    public static float see(int role, String site, float value) { return see(role, site, (Float) value); }
    public static double see(int role, String site, double value) { return see(role, site, (Double) value); }

    /** Reports what the statement under way has changed so far. */
    static synchronized void lookAgain() {
        if (!frames.isEmpty()) Variable.lookAt(innermost().variables, innermost().values, false);
    }

    private static Frame innermost() {
        return frames.get(frames.size() - 1);
    }

    /** Only the innermost access can have thrown the exception. */
    private static void failAccesses(int kept) {
        if (accesses.size() <= kept) return;
        accesses.get(accesses.size() - 1).fail();
        accesses.subList(kept, accesses.size()).clear();
    }
}
