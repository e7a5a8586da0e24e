package clewrecorder;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/** One container of the program, and what was last reported of it. Only the items that were written are read again. */
final class Table {
    private static final int LARGE = 20000, LONG = 4096, LEAST_USED = 64, FEW_WRITES = 8, LONG_HEAP = 32;
    private static final List<String> SORTERS = Arrays.asList(
            "java.util.PriorityQueue", "java.util.TreeMap", "java.util.TimSort", "java.util.ComparableTimSort");
    /** Each array or object that the program has written to, in order. */
    static final List<Object> written = new ArrayList<>();
    /** For each object in a grid: the grid, its name, the row and the column. */
    static final Map<Object, Object[]> cells = new IdentityHashMap<>();
    static final Map<Object, Integer> highestIndex = new IdentityHashMap<>();
    static int bulkChanges;

    private final int key;
    private final String name;
    private final Field column; // In a grid of objects, each field is a table of its own.
    private final List<List<Object>> rows = new ArrayList<>();
    private Map<Object, List<Object>> members = new IdentityHashMap<>();
    private List<Table> columns;
    private Object[] items = {}, heap = {}; // A long heap is reported in another order than its own.
    private int[] sizes = {};
    private int used, writesSeen, bulkChangesSeen = -1;

    Table(int key, String name, Field column) {
        this.key = key;
        this.name = name;
        this.column = column;
    }

    void update(Object container) {
        if (container instanceof Set || container instanceof Map) {
            updateMembers(container);
            return;
        }
        boolean isArray = container.getClass().isArray(), isAll = bulkChangesSeen != bulkChanges;
        if (isArray && !isAll && writesSeen == written.size()) return;
        if (column == null && columns == null && rows.size() < 2) findColumns(container);
        if (columns != null) for (Table table : columns) table.update(container);
        if (columns != null && isArray && Values.hasState(Values.cellType(container))) {
            writesSeen = written.size();
            bulkChangesSeen = bulkChanges;
            return;
        }
        if (isArray && !isAll && !(container instanceof Object[]) && !isWritten(container)) {
            writesSeen = written.size();
            return;
        }
        int before = used;
        used = isArray ? usedPart(container, isAll) : Integer.MAX_VALUE;
        Object[] now = Values.items(container, used);
        boolean isHeap = container instanceof PriorityQueue, isLongHeap = isHeap && now.length >= LONG_HEAP;
        if (isLongHeap && isAsBefore(now)) {
            now = items;
        } else if (isHeap || now.length == items.length && !isArray) {
            if (sameAtStart(now, false) < Math.max(now.length, items.length) && isInsideLibrary()) return;
            heap = now;
            if (isLongHeap) now = inReportedOrder(now);
        }
        update(container, now, isAll || used != before);
    }

    /** A push or a pop moves entries all over a long heap, so its table keeps them in their old order. */
    private Object[] inReportedOrder(Object[] now) {
        Map<Object, Integer> counts = new IdentityHashMap<>(now.length);
        for (Object item : now) counts.merge(item, 1, Integer::sum);
        List<Object> ordered = new ArrayList<>(now.length);
        for (Object[] part : new Object[][] {items, now})
            for (Object item : part) if (counts.merge(item, -1, Integer::sum) >= 0) ordered.add(item);
        return ordered.toArray();
    }

    private boolean isAsBefore(Object[] now) {
        int same = 0;
        while (same < now.length && same < heap.length && now[same] == heap[same]) same++;
        return same == now.length && same == heap.length;
    }

    void update(Object container, Object[] now, boolean isAll) {
        int shorter = Math.min(now.length, items.length), first = isAll ? 0 : sameAtStart(now, true), last = 0;
        if (first < now.length || first < items.length) {
            while (!isAll && last < shorter - first
                    && isSame(items.length - 1 - last, now[now.length - 1 - last], true)) last++;
            List<List<Object>> added = new ArrayList<>();
            for (int i = first; i < now.length - last; i++) added.add(row(container, i, now[i]));
            splice(Values.isArray(container) ? "array" : "list", first, items.length - first - last, added);
            items = now;
            sizes = new int[now.length];
            if (now.length > 0 && !Values.isArray(now[0]) && Values.size(now[0]) >= 0)
                for (int i = 0; i < now.length; i++) sizes[i] = Values.size(now[i]);
            else sizes = null;
        }
        writesSeen = written.size();
        bulkChangesSeen = bulkChanges;
    }

    private int sameAtStart(Object[] now, boolean countsWrites) {
        int same = 0;
        while (same < now.length && same < items.length && isSame(same, now[same], countsWrites)) same++;
        return same;
    }

    private boolean isSame(int slot, Object item, boolean countsWrites) {
        Object old = items[slot];
        if (old != item) return Values.scalar(item) != null && item.equals(old);
        return !countsWrites || !isWritten(item) && (sizes == null || sizes[slot] == Values.size(item));
    }

    private boolean isWritten(Object item) {
        if (written.size() - writesSeen > FEW_WRITES) return true; // To read it again is quicker than to search.
        for (int i = writesSeen; i < written.size(); i++) if (written.get(i) == item) return true;
        return false;
    }

    private void splice(String kind, int first, int count, List<List<Object>> added) {
        while (count > 0 && !added.isEmpty() && rows.get(first + count - 1).equals(added.get(added.size() - 1))
                && (count == added.size() || !rows.get(first).equals(added.get(0)))) {
            added.remove(added.size() - 1);
            count--;
        }
        int same = 0;
        while (same < count && same < added.size() && rows.get(first + same).equals(added.get(same))) same++;
        if (same == count && same == added.size()) return;
        added = added.subList(same, added.size());
        rows.subList(first + same, first + count).clear();
        rows.addAll(first + same, added);
        Report.add("rows", key, name, kind, first + same, count - same, added);
    }

    private List<Object> row(Object container, int index, Object item) {
        if (column == null && Values.cellType(container) == null) return Values.row(item, used);
        List<Object> row = new ArrayList<>();
        if (Values.size(item) < 0) return row;
        for (Object cell : Values.items(item, used)) {
            if (cell != null && column != null) cells.put(cell, new Object[] {container, name, index, row.size()});
            Object value = Values.scalar(column == null ? (Object) (cell != null) : Values.get(column, cell));
            row.add(value == null ? 0 : value);
        }
        return row;
    }

    /** A list of lists may also be a queue of paths. It counts as a grid if its objects hold more than numbers. */
    private void findColumns(Object container) {
        Class<?> type = Values.cellType(container);
        if (type == null && !Values.isArray(container)) {
            Object cell = Values.item(Values.item(container, 0), 0);
            if (cell != null && Values.hasState(cell.getClass())) type = cell.getClass();
        }
        if (type == null) return;
        columns = new ArrayList<>();
        for (Field field : Values.fields(type)) {
            Class<?> held = field.getType();
            if ((held.isPrimitive() || held.isEnum() || held == String.class) && !Values.isCoordinate(field.getName()))
                columns.add(new Table(Report.newKey(), name + "." + field.getName(), field));
        }
    }

    /** How many rows and columns to report. The end of a large array is left out while it is all the same. */
    private int usedPart(Object array, boolean isAll) {
        int length = Values.size(array);
        Object last = Values.item(array, length - 1);
        if (length <= LONG && (long) length * Values.size(last) <= LARGE) return Integer.MAX_VALUE;
        int needed = highestIndex.getOrDefault(array, 0) + 1;
        Object blank = Values.item(last, Values.size(last) - 1);
        for (int i = 0; isAll && i < length; i++) {
            Object item = Values.item(array, i);
            if (Values.isArray(item) ? Objects.deepEquals(item, last) : isAlike(item, last)) continue;
            needed = Math.max(needed, i + 1);
            for (int j = Values.size(item); j > needed; j--)
                if (!isAlike(Values.item(item, j - 1), blank)) needed = j;
        }
        int part = Math.max(used, LEAST_USED);
        while (part <= needed) part *= 2;
        return part;
    }

    private static boolean isAlike(Object one, Object other) {
        return one == other || Values.scalar(one) != null && one.equals(other);
    }

    private void updateMembers(Object container) {
        Collection<?> now = container instanceof Map ? ((Map<?, ?>) container).keySet() : (Set<?>) container;
        if (now.size() == used) return;
        if ((container instanceof SortedSet || container instanceof SortedMap) && isInsideLibrary()) return;
        used = now.size();
        List<Object> gone = new ArrayList<>(), added = new ArrayList<>();
        Object[] all = now.toArray();
        for (Object member : all)
            if (!members.containsKey(member)) {
                members.put(member, Values.entry(member));
                added.add(members.get(member));
            }
        if (members.size() > all.length) {
            Map<Object, List<Object>> kept = new IdentityHashMap<>();
            for (Object member : all) kept.put(member, members.remove(member));
            gone.addAll(members.values());
            members = kept;
        }
        Report.add("set", key, name, gone, added);
    }

    /** A heap, or a list that is being sorted, is in disorder while it calls the student's comparator. */
    private static boolean isInsideLibrary() {
        for (StackTraceElement frame : new Throwable().getStackTrace())
            if (SORTERS.contains(frame.getClassName())) return true;
        return false;
    }
}
