package clewrecorder;

import clewlauncher.ClewLauncher;
import java.io.FilterInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;

/**
 * Runs the student's main method, and reports its input and its end. The first argument is a file that has the main class
 * on its first line, and then a line for each source, as "package.Name.java". The other arguments are the program's.
 */
public final class Starter extends ClewLauncher implements Thread.UncaughtExceptionHandler {
    private static final int LONGEST_MESSAGE = 500;
    private final List<String> plan;

    private Starter(List<String> plan, String[] arguments) {
        super(plan.get(0), arguments);
        this.plan = plan;
    }

    public static void main(String[] arguments) throws IOException {
        System.setOut(Report.PRINTS);
        System.setErr(Report.PRINTS);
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
    public void uncaughtException(Thread thread, Throwable thrown) {
        report(thrown);
    }

    @Override
    protected void report(Throwable thrown) {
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
