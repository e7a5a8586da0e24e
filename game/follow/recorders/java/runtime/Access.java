package clewrecorder;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** A subscript, lookup or comparison that the program has begun to evaluate. */
final class Access {
    final String site; // Its kind, its name, and perhaps a field: "read grid .wall".
    final Object root;
    final List<Object> keys = new ArrayList<>(2);
    private Object before;

    Access(String site, Object root) {
        this.site = site;
        this.root = root;
        if (site.startsWith("update .")) before = current();
    }

    void add(Object key) {
        keys.add(key);
        if (site.startsWith("update")) before = current();
    }

    void finish(Object value) {
        if (site.startsWith("same") || site.startsWith("differ")) {
            List<Object> left = Values.entry(root), right = Values.entry(keys.get(0));
            if (!left.isEmpty() && !right.isEmpty() && value instanceof Boolean)
                Report.add("test", left, right, (Boolean) value == site.startsWith("same"), text());
        } else if (site.startsWith("has")) {
            if ((root instanceof Collection || root instanceof Map) && value instanceof Boolean)
                Report.add("has", Report.keyOf(root), text(), Values.entry(keys.get(0)), value);
        } else if (site.startsWith("read")) {
            report("read", presence(value));
        } else {
            if (site.startsWith("update")) report("read", before);
            report("write", site.startsWith("update") ? current() : presence(value));
            noteWrite();
        }
    }

    /** The program threw an exception in the middle of it. */
    void fail() {
        boolean isSubscript = site.startsWith("read") || site.startsWith("write") || site.startsWith("update");
        if (isSubscript && !keys.isEmpty() && element(keys.size()) == null)
            report(site.startsWith("write") ? "write" : "read", null);
    }

    /** In a grid of positions, what matters is whether there is one. */
    private Object presence(Object value) {
        Class<?> type = keys.size() == 2 ? Values.cellType(root) : null;
        return type == null || field() != null || Values.hasState(type) ? value : (Object) (value != null);
    }

    private String text() {
        return site.substring(site.indexOf(' ') + 1);
    }

    private String field() {
        int dot = site.lastIndexOf(" .");
        return dot < 0 ? null : site.substring(dot + 2);
    }

    private Object element(int depth) {
        Object element = root;
        for (int i = 0; i < depth; i++) element = Values.item(element, keys.get(i));
        return element;
    }

    private Object current() {
        return field() == null ? element(keys.size()) : Values.field(element(keys.size()), field());
    }

    private void report(String kind, Object value) {
        if (keys.isEmpty()) { // It is a field, which counts if its object is a cell of a grid.
            Object[] cell = Table.cells.get(root);
            if (cell == null || Values.isCoordinate(field())) return;
            String grid = (String) cell[1], name = grid.substring(0, grid.lastIndexOf('.') + 1).concat(field());
            Report.add(kind, Report.keyOf(cell[0]), name, new Object[] {cell[2], cell[3]}, Values.scalar(value));
        } else if (Values.isArray(root) || root instanceof List || root instanceof Map
                || root instanceof CharSequence) {
            List<Object> indexes = new ArrayList<>();
            for (Object key : keys)
                for (Object index : Values.entry(key))
                    indexes.add(index instanceof Character ? (Object) (int) (Character) index : index);
            if (!indexes.isEmpty())
                Report.add(kind, Report.keyOf(root), text().replace(" .", "."), indexes, Values.scalar(value));
        }
    }

    private void noteWrite() {
        Object target = element(field() == null ? keys.size() - 1 : keys.size());
        Object[] cell = Table.cells.get(target);
        Table.written.add(target);
        if (cell != null) Table.written.add(Values.item(cell[0], cell[2]));
        if (Values.isArray(root))
            for (Object key : keys)
                if (key instanceof Integer && (Integer) key > Table.highestIndex.getOrDefault(root, 0))
                    Table.highestIndex.put(root, (Integer) key);
    }
}
