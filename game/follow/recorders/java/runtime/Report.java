package clewrecorder;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Writes events to the standard output, in the format of recorders/report.py. */
final class Report {
    /** What the program prints. It is flushed with the report, since a maze may be printed a cell at a time. */
    static final PrintStream PRINTS = new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)));
    private static final int BATCH = 2000;
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final long MOST_EVENTS = Long.parseLong(System.getenv().getOrDefault("CLEW_MOST_EVENTS", "1000000"));
    private static final StringBuilder waiting = new StringBuilder();
    private static final Map<Object, Integer> identities = new IdentityHashMap<>();
    private static long count;
    private static int keys;

    static int newKey() {
        return keys++;
    }

    static int keyOf(Object container) {
        Integer key = identities.get(container);
        if (key == null) identities.put(container, key = newKey());
        return key;
    }

    static void add(Object... event) {
        if (waiting.length() > 0) waiting.append(',');
        write(event);
        if (++count >= MOST_EVENTS) {
            waiting.append(",[\"cut\"]");
            stop();
        }
        if (count % BATCH == 0) send();
    }

    static void send() {
        PRINTS.flush();
        if (waiting.length() == 0) return;
        try {
            OUT.write(waiting.insert(0, "\n@[").append("]\n").toString().getBytes("US-ASCII"));
        } catch (IOException nobodyIsReading) {
            Runtime.getRuntime().halt(0);
        }
        waiting.setLength(0);
    }

    static void stop() {
        send();
        Runtime.getRuntime().halt(0);
    }

    private static void write(Object value) {
        if (value instanceof Integer) {
            waiting.append(((Integer) value).intValue());
        } else if (value instanceof String || value instanceof Character) {
            quote(value.toString());
        } else if (value instanceof Object[] || value instanceof List) {
            Object[] items = value instanceof List ? ((List<?>) value).toArray() : (Object[]) value;
            waiting.append('[');
            for (int i = 0; i < items.length; i++) {
                if (i > 0) waiting.append(',');
                write(items[i]);
            }
            waiting.append(']');
        } else {
            waiting.append(value);
        }
    }

    private static void quote(String text) {
        waiting.append('"');
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\') waiting.append(letter);
            else waiting.append("\\u").append(Integer.toHexString(0x10000 + letter), 1, 5);
        }
        waiting.append('"');
    }
}
