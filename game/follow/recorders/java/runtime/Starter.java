package clewrecorder;

import java.io.FilterInputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;

/**
 * Runs the student's main method, with room for deep recursion. The first argument is a file that has the main class
 * on its first line, and then a line for each source, as "package.Name.java". The other arguments are the program's.
 */
public final class Starter extends Thread implements Thread.UncaughtExceptionHandler {
    private static final long STACK_BYTES = 256L << 20;
    private static final int LONGEST_MESSAGE = 500;
    private final List<String> plan;
    private final String[] arguments;

    private Starter(List<String> plan, String[] arguments) {
        super(null, null, "main", STACK_BYTES);
        this.plan = plan;
        this.arguments = arguments;
    }

    public static void main(String[] arguments) throws IOException {
        System.setOut(System.err);
        System.setIn(new FilterInputStream(System.in) {
            @Override
            public int read() throws IOException {
                announceInput();
                return in.read();
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                announceInput();
                return in.read(buffer, offset, length);
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                synchronized (Hooks.class) {
                    Hooks.lookAgain();
                    Report.send();
                }
            }
        });
        List<String> plan = Files.readAllLines(Paths.get(arguments[0]));
        Starter starter = new Starter(plan, Arrays.copyOfRange(arguments, 1, arguments.length));
        Thread.setDefaultUncaughtExceptionHandler(starter);
        starter.start();
    }

    private static void announceInput() {
        synchronized (Hooks.class) {
            Report.add("input");
            Report.send();
        }
    }

    @Override
    public void run() {
        try {
            callMain(Class.forName(plan.get(0)));
        } catch (Throwable thrown) {
            uncaughtException(this, thrown);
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

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        while (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError)
            thrown = thrown.getCause();
        int line = 0, file = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            String type = frame.getClassName();
            int index = plan.indexOf(type.substring(0, type.lastIndexOf('.') + 1) + frame.getFileName());
            if (index > 0) {
                line = frame.getLineNumber();
                file = index - 1;
                break;
            }
        }
        String message = thrown.getClass().getSimpleName();
        // Java's longer message for a null names variables by number, and may name a hook.
        if (thrown.getMessage() != null)
            message += ": " + thrown.getMessage().replaceFirst(" because .*(clewrecorder|<local).*", "");
        synchronized (Hooks.class) {
            Report.add("error", line, message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)), null, file);
            Report.stop();
        }
    }
}
