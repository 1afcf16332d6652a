package liege.engine;

import java.awt.EventQueue;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/** Runs work on Swing's event thread, where all of Vassal runs, with a timeout. */
final class EventThread {
    /** Long, because Corlud with every piece on the map takes minutes to load on a busy machine. */
    static final long TIMEOUT_SECONDS = 480;
    private static final long POLL_MILLISECONDS = 20;
    /** How many levels of deferred work to wait for. Vassal's deferred work defers more work. */
    private static final int DEFERRALS = 4;

    private EventThread() { }

    static <T> T call(Callable<T> work) throws Exception {
        return await(start(work));
    }

    static <T> Future<T> start(Callable<T> work) {
        final FutureTask<T> task = new FutureTask<>(work);
        EventQueue.invokeLater(task);
        return task;
    }

    static <T> T await(Future<T> future) throws Exception {
        try {
            return future.get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException wrapped) {
            final Throwable cause = wrapped.getCause();
            throw cause instanceof Refusal ? (Refusal) cause : new Refusal(Problems.describe(cause));
        } catch (TimeoutException late) {
            throw stuck();
        }
    }

    static void until(Callable<Boolean> condition) throws Exception {
        final long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
        while (!call(condition)) {
            if (System.nanoTime() > deadline) {
                throw stuck();
            }
            Thread.sleep(POLL_MILLISECONDS);
        }
    }

    static void drain() throws Exception {
        for (int i = 0; i < DEFERRALS; i++) {
            call(() -> null);
        }
    }

    private static TimeoutException stuck() {
        final String stack = Thread.getAllStackTraces().entrySet().stream()
            .filter(thread -> thread.getKey().getName().startsWith("AWT-EventQueue"))
            .flatMap(thread -> Arrays.stream(thread.getValue()))
            .map(frame -> "\n  at " + frame)
            .collect(Collectors.joining());
        return new TimeoutException("Vassal did not finish in " + TIMEOUT_SECONDS + " s" + stack);
    }
}
