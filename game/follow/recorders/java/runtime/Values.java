package clewrecorder;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the program's objects into the numbers and characters of the report. */
final class Values {
    static final int MOST_FIELDS = 8, DEEPEST = 3, LONGEST_TEXT = 24;
    private static final Pattern CELL = Pattern.compile("[(\\[]?(-?\\d{1,6})(?:, ?|[-;:_| ])(-?\\d{1,6})[)\\]]?");
    private static final List<String> COORDINATES = Arrays.asList("x", "y", "r", "c", "row", "col", "column");
    private static final Map<Class<?>, Boolean> libraryContainers = new HashMap<>();
    private static final Map<Class<?>, Field[]> instanceFields = new HashMap<>();

    static boolean isOwn(Class<?> type) {
        return type.getClassLoader() != null && !type.isArray();
    }

    static Field[] fields(Class<?> type) {
        Field[] found = instanceFields.get(type);
        if (found == null) instanceFields.put(type, found = declared(type, false));
        return found;
    }

    /** Of a library's class, such as java.awt.Point, only the public fields can be read. */
    static Field[] declared(Class<?> type, boolean areStatic) {
        List<Field> found = new ArrayList<>();
        if (!areStatic && type.getSuperclass() != null)
            for (Field field : fields(type.getSuperclass())) found.add(field);
        for (Field field : type.getDeclaredFields()) {
            if (field.isSynthetic() || Modifier.isStatic(field.getModifiers()) != areStatic) continue;
            if (isOwn(type)) field.setAccessible(true);
            if (isOwn(type) || Modifier.isPublic(field.getModifiers() & type.getModifiers())) found.add(field);
        }
        return found.toArray(new Field[0]);
    }

    static Object get(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException | IllegalArgumentException | NullPointerException unreadable) {
            return null;
        }
    }

    static Object field(Object owner, String name) {
        if (owner != null)
            for (Field field : fields(owner.getClass())) if (field.getName().equals(name)) return get(field, owner);
        return null;
    }

    /** A number, a character or a short string. Anything else is null. */
    static Object scalar(Object value) {
        if (value instanceof Integer || value instanceof Long || value instanceof Character) return value;
        if (value instanceof Boolean) return (Boolean) value ? 1 : 0;
        if (value instanceof Enum) return ((Enum<?>) value).ordinal();
        if (value instanceof String) return ((String) value).length() <= LONGEST_TEXT ? value : null;
        if (!(value instanceof Number) || isOwn(value.getClass())) return null;
        Number number = (Number) value;
        return number.doubleValue() == number.longValue() ? (Object) number.longValue() : number.toString();
    }

    /** The class of the cells, if it is an array of arrays of objects. */
    static Class<?> cellType(Object grid) {
        if (!(grid instanceof Object[][])) return null;
        Class<?> type = grid.getClass().getComponentType().getComponentType();
        return type.isEnum() || !isOwn(type) && fields(type).length == 0 ? null : type;
    }

    /** Whether it holds more than a position does. A grid of positions, such as `parent`, is reported as 0 and 1. */
    static boolean hasState(Class<?> type) {
        if (!isOwn(type) || type.isEnum()) return false;
        for (Field field : fields(type)) {
            Class<?> held = field.getType();
            if (held == boolean.class || held == char.class || held.isEnum()) return true;
        }
        return false;
    }

    static boolean isCoordinate(String field) {
        return COORDINATES.contains(field);
    }

    static boolean isArray(Object value) {
        return value != null && value.getClass().isArray();
    }

    /** Whether it is a collection whose methods are Java's. To call the student's own could change the program. */
    static boolean isCollection(Object value) {
        return value instanceof Collection && hasLibrarySize(value.getClass());
    }

    static boolean isMap(Object value) {
        return value instanceof Map && hasLibrarySize(value.getClass());
    }

    private static boolean hasLibrarySize(Class<?> type) {
        if (!isOwn(type)) return true;
        try {
            if (!libraryContainers.containsKey(type))
                libraryContainers.put(type, !isOwn(type.getMethod("size").getDeclaringClass()));
            return libraryContainers.get(type);
        } catch (NoSuchMethodException impossible) {
            return false;
        }
    }

    /** The length of an array or a collection, or else -1. */
    static int size(Object value) {
        if (isArray(value)) return Array.getLength(value);
        if (value instanceof StringBuilder) return ((StringBuilder) value).length();
        return isCollection(value) ? ((Collection<?>) value).size() : -1;
    }

    static Object item(Object container, Object key) {
        Object index = scalar(key instanceof Character ? (Object) (int) (Character) key : key);
        int slot = index instanceof Number ? ((Number) index).intValue() : -1;
        if (slot < 0 || slot >= size(container)) return null;
        if (container instanceof Object[]) return ((Object[]) container)[slot];
        if (container instanceof List) return ((List<?>) container).get(slot);
        return isArray(container) ? Array.get(container, slot) : null;
    }

    static Object[] items(Object container, int most) {
        if (!isArray(container)) return ((Collection<?>) container).toArray();
        Object[] items = new Object[Math.min(most, Array.getLength(container))];
        if (container instanceof Object[]) System.arraycopy(container, 0, items, 0, items.length);
        else for (int i = 0; i < items.length; i++) items[i] = Array.get(container, i);
        return items;
    }

    /** A row of a grid, or the numbers in an entry. */
    static List<Object> row(Object value, int most) {
        List<Object> row = new ArrayList<>();
        if (value instanceof String || value instanceof StringBuilder) {
            if (!addCell(value.toString(), row)) for (char letter : value.toString().toCharArray()) row.add(letter);
            return row;
        }
        if (size(value) < 0) return entry(value);
        for (Object item : items(value, most)) {
            Object scalar = scalar(item);
            if (scalar == null && item != null) return entry(value);
            row.add(scalar == null ? "" : scalar);
        }
        return row;
    }

    static List<Object> entry(Object value) {
        List<Object> numbers = new ArrayList<>();
        flatten(value, numbers, 0);
        return numbers.size() > MOST_FIELDS ? numbers.subList(0, MOST_FIELDS) : numbers;
    }

    /** Students often keep a cell in a set as the string "3,4". */
    private static boolean addCell(String text, List<Object> numbers) {
        Matcher cell = CELL.matcher(text);
        if (!cell.matches()) return false;
        numbers.add(Integer.valueOf(cell.group(1)));
        return numbers.add(Integer.valueOf(cell.group(2)));
    }

    /** A path stands for its last cell. A link to another node is left out. */
    private static void flatten(Object value, List<Object> numbers, int depth) {
        if (value == null || depth > DEEPEST) return;
        Object scalar = scalar(value);
        if (value instanceof String) {
            if (depth == 0 && !addCell((String) value, numbers) && ((String) value).length() == 1)
                numbers.add(((String) value).charAt(0));
        } else if (scalar != null) {
            numbers.add(scalar instanceof String ? (Object) ((Number) value).longValue() : scalar);
        } else if (size(value) >= 0) {
            Object last = item(value, size(value) - 1);
            if (scalar(last) == null && size(last) <= MOST_FIELDS) flatten(last, numbers, depth + 1);
            else if (last instanceof Number && size(value) <= MOST_FIELDS)
                for (Object item : items(value, MOST_FIELDS)) flatten(item, numbers, depth + 1);
        } else if (value instanceof Map.Entry && !isOwn(value.getClass())) {
            flatten(((Map.Entry<?, ?>) value).getKey(), numbers, depth + 1);
            flatten(((Map.Entry<?, ?>) value).getValue(), numbers, depth + 1);
        } else {
            int before = numbers.size(), wholeNumbers = 0;
            for (Field field : fields(value.getClass())) {
                if (field.getType() == int.class) wholeNumbers++;
                Object part = get(field, value);
                boolean isLink = value.getClass().isInstance(part)
                        || field.getType() != Object.class && field.getType().isInstance(value)
                        || value.getClass().isInstance(item(part, size(part) - 1));
                if (!isLink) flatten(part, numbers, depth + 1);
            }
            Object[] place = wholeNumbers < 2 ? Table.cells.get(value) : null; // A cell may not know where it is.
            if (place != null) numbers.addAll(before, Arrays.asList(place[2], place[3]));
        }
    }
}
