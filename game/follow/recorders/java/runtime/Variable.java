package clewrecorder;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A variable or field of the program. Looking at it reports what has changed in all that it leads to. */
final class Variable {
    private static final int MOST_SHOWN = 12, LONGEST_CHAIN = 100000, LARGEST_ENTRY = 4;
    private static final String BACK_LINK = "(?i).*(parent|prev|pred|from|padre|anterior|father).*|pre";
    private static final Map<Object, Table> tables = new IdentityHashMap<>();
    private static final Map<Object, Variable> owners = new IdentityHashMap<>();
    private static final Map<Class<?>, Field> links = new HashMap<>();
    private static final Map<Field, Boolean> backLinks = new HashMap<>();
    private static final List<Variable> statics = new ArrayList<>();
    private static final List<Object> shown = new ArrayList<>();
    private static long looks;

    private final String name;
    private final Field field;
    private final int key = Report.newKey();
    private final Map<Field, Variable> parts = new HashMap<>();
    private Object number;
    private Table own; // A chain or a small array is a table of the variable, whatever object it holds.
    private long lastLook;

    Variable(String name, Field field) {
        this.name = name;
        this.field = field;
    }

    static void addStatics(Class<?> type) {
        for (Field field : Values.declared(type, true))
            if (!field.isEnumConstant()) statics.add(new Variable(field.getName(), field));
    }

    /** Returns the names and values to show. Unless `areFresh`, the locals may have been assigned since. */
    static List<Object> lookAt(Variable[] locals, Object[] values, boolean areFresh) {
        looks++;
        shown.clear();
        for (int i = 0; i < locals.length; i++)
            if (areFresh || tables.containsKey(values[i]) || owners.containsKey(values[i]))
                locals[i].look(values[i], 0);
        for (int i = 0; i < statics.size(); i++) statics.get(i).look(Values.get(statics.get(i).field, null), 0);
        return shown;
    }

    private void look(Object value, int depth) {
        if (value == null) {
            if (own != null) own.update(null, new Object[0], false);
        } else if (value instanceof String || Values.scalar(value) != null) {
            lookAtScalar(value);
        } else if (field == null && Values.isArray(value) && !(value instanceof Object[])
                && Values.size(value) <= LARGEST_ENTRY) {
            show(Values.row(value, LARGEST_ENTRY).toString());
            ownTable().update(value, Values.items(value, LARGEST_ENTRY), false);
        } else if (Values.isArray(value) || Values.isCollection(value) || Values.isMap(value)) {
            Table table = tables.get(value);
            if (table == null) tables.put(value, table = new Table(Report.keyOf(value), name, null));
            table.update(value);
        } else if (depth < Values.DEEPEST) {
            lookAtObject(value, depth);
        }
    }

    private void lookAtScalar(Object value) {
        boolean isConstant = field != null && Modifier.isStatic(field.getModifiers())
                && Modifier.isFinal(field.getModifiers());
        if (!isConstant && Values.scalar(value) != null) {
            String quote = value instanceof String ? "\"" : value instanceof Character ? "'" : "";
            show(value instanceof Enum ? ((Enum<?>) value).name() : quote.concat(value.toString()).concat(quote));
        }
        boolean isWhole = value instanceof Integer || value instanceof Long || value instanceof Short;
        if (isWhole && !value.equals(number)) Report.add("number", key, name, number = value);
    }

    private void lookAtObject(Object value, int depth) {
        Field link = linkOf(value.getClass());
        if (link != null && !name.equals("this") && (field != null || !isBackLink(link))) {
            boolean isInNode = field != null && !Modifier.isStatic(field.getModifiers())
                    && field.getDeclaringClass().isInstance(value);
            if (isInNode) return;
            ownTable().update(null, chain(value, link), false);
            if (field != null) return;
        }
        Variable owner = this;
        if (link == null && holdsContainer(value.getClass())) { // Its fields keep their keys under any name.
            owner = owners.get(value);
            if (owner == null) owners.put(value, owner = new Variable(name, null));
            if (owner.lastLook == looks) return;
            owner.lastLook = looks;
        }
        for (Field part : Values.fields(value.getClass())) {
            if (part.getType().isInstance(value) && part.getType() != Object.class) continue;
            Variable variable = owner.parts.get(part);
            if (variable == null) {
                String prefix = owner.name.equals("this") ? "" : owner.name.concat(".");
                owner.parts.put(part, variable = new Variable(prefix.concat(part.getName()), part));
            }
            variable.look(Values.get(part, value), depth + 1);
        }
    }

    private Table ownTable() {
        return own == null ? own = new Table(Report.newKey(), name, null) : own;
    }

    private void show(String text) {
        if (shown.size() < MOST_SHOWN) shown.add(new Object[] {name, text});
    }

    private static boolean holdsContainer(Class<?> type) {
        for (Field part : Values.fields(type)) {
            Class<?> held = part.getType();
            if (held.isArray() || Collection.class.isAssignableFrom(held) || Map.class.isAssignableFrom(held)
                    || linkOf(held) != null && !isBackLink(linkOf(held))) return true;
        }
        return false;
    }

    /** Whether it is an object such as a maze or a stack, rather than a cell. */
    static boolean holdsGrid(Object value) {
        return owners.containsKey(value) && !Table.cells.containsKey(value) && Values.entry(value).size() != 2;
    }

    private static boolean isBackLink(Field link) {
        if (!backLinks.containsKey(link)) backLinks.put(link, link.getName().matches(BACK_LINK));
        return backLinks.get(link);
    }

    /** The field that leads to the next node of a linked list, or null. */
    private static Field linkOf(Class<?> type) {
        if (!Values.isOwn(type) || type.isEnum()) return null;
        if (!links.containsKey(type)) {
            Field link = null;
            for (Field part : Values.fields(type))
                if (part.getType() == type && (link == null || isBackLink(link))) link = part;
            links.put(type, link);
        }
        return links.get(type);
    }

    private static Object[] chain(Object node, Field link) {
        List<Object> nodes = new ArrayList<>();
        Object landmark = null; // A circle comes back to it.
        for (; node != null && node != landmark && nodes.size() < LONGEST_CHAIN; node = Values.get(link, node)) {
            nodes.add(node);
            if (Integer.bitCount(nodes.size()) == 1) landmark = node;
        }
        if (node == null) return nodes.toArray();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<Object, Boolean>());
        int length = 0;
        while (length < nodes.size() && seen.add(nodes.get(length))) length++;
        return nodes.subList(0, length).toArray();
    }
}
