// Starts a student's main method with room for deep recursion, and reports an uncaught exception on one line.
// The student's classes may be in the same package and have any name, so even java.lang's are imported.
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.Class;
import java.lang.Object;
import java.lang.String;
import java.lang.System;
import java.lang.Thread;
import java.lang.Throwable;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.Set;

final class ClewLauncher extends Thread {
    private static final long STACK_BYTES = 256L << 20;
    private static final int MOST_LINES = 3;

    private ClewLauncher() {
        super(null, null, "main", STACK_BYTES);
    }

    public static void main(String[] arguments) {
        new ClewLauncher().start();
    }

    @Override
    public void run() {
        try {
            InputStreamReader name = new InputStreamReader(getClass().getResourceAsStream("/clew-main-class"), "UTF-8");
            callMain(Class.forName(new BufferedReader(name).readLine()));
            System.out.flush();
        } catch (Throwable thrown) {
            while (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError)
                thrown = thrown.getCause();
            System.out.flush();
            System.err.println(thrown + place(thrown));
            System.exit(1);
        }
    }

    private static void callMain(Class<?> program) throws Throwable {
        Method main;
        Object[] arguments = {new String[0]};
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException missing) {
            main = program.getDeclaredMethod("main");
            arguments = new Object[0];
        }
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, arguments);
    }

    /** The innermost few lines that are the student's own, and not in Java's library. */
    private static String place(Throwable thrown) {
        Set<String> lines = new LinkedHashSet<>();
        for (StackTraceElement frame : thrown.getStackTrace())
            if (lines.size() < MOST_LINES && !frame.getClassName().matches("(java|javax|jdk|sun)\\..*|ClewLauncher"))
                lines.add(frame.getFileName() + ":" + frame.getLineNumber());
        return lines.isEmpty() ? "" : " (" + String.join(" < ", lines) + ")";
    }
}
