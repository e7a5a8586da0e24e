package clewlauncher;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.Set;

/** Starts a student's main method with room for deep recursion, and reports an uncaught exception on one line. */
public class ClewLauncher extends Thread {
    private static final long STACK_BYTES = 256L << 20;
    private static final int MOST_LINES = 3;
    private static final String NOT_THE_STUDENTS = "(java|javax|jdk|sun|clewlauncher)\\..*";
    private final String mainClass;
    private final String[] arguments;

    protected ClewLauncher(String mainClass, String[] arguments) {
        super(null, null, "main", STACK_BYTES);
        this.mainClass = mainClass;
        this.arguments = arguments;
    }

    public static void main(String[] arguments) throws IOException {
        InputStream name = ClewLauncher.class.getResourceAsStream("/clew-main-class");
        new ClewLauncher(new BufferedReader(new InputStreamReader(name, "UTF-8")).readLine(), new String[0]).start();
    }

    @Override
    public void run() {
        try {
            callMain(Class.forName(mainClass));
            System.out.flush();
        } catch (Throwable thrown) {
            while (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError)
                thrown = thrown.getCause();
            report(thrown);
        }
    }

    private void callMain(Class<?> program) throws ReflectiveOperationException {
        Method main;
        Object[] given = {arguments};
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException missing) {
            main = program.getDeclaredMethod("main");
            given = new Object[0];
        }
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, given);
    }

    /** Names the innermost few lines that are the student's own, and ends the program. */
    protected void report(Throwable thrown) {
        Set<String> lines = new LinkedHashSet<>();
        for (StackTraceElement frame : thrown.getStackTrace())
            if (lines.size() < MOST_LINES && !frame.getClassName().matches(NOT_THE_STUDENTS))
                lines.add(frame.getFileName() + ":" + frame.getLineNumber());
        System.out.flush();
        System.err.println(thrown + (lines.isEmpty() ? "" : " (" + String.join(" < ", lines) + ")"));
        System.exit(1);
    }
}
