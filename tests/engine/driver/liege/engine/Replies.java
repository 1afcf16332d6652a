package liege.engine;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.Callable;

/** The protocol: one command a line on standard input, one JSON reply a line on standard output. */
final class Replies {
    /** Runs a command. Its result is the reply. */
    interface Handler {
        Object handle(Request request) throws Exception;
    }

    private static final PrintStream OUTPUT =
        new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    private static boolean failed;

    private Replies() { }

    /**
     * Starts a handler, replies to `about` unasked, and serves until the input ends. Then exits,
     * with 1 if anything went wrong on the way.
     */
    static void serve(Callable<Handler> start) {
        System.setOut(System.err);
        try {
            final Handler handler = start.call();
            reply("ok", handler.handle(Request.parse("about")));
            answerLines(handler);
        } catch (Throwable fatal) {
            reply("error", Problems.describe(fatal));
        }
        // Vassal's own shutdown asks questions and waits for its threads.
        Runtime.getRuntime().halt(failed ? 1 : 0);
    }

    private static void answerLines(Handler handler) throws Exception {
        final BufferedReader input =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }
            try {
                reply("ok", handler.handle(Request.parse(line)));
            } catch (Refusal refusal) {
                reply("error", refusal.getMessage());
            }
        }
    }

    private static void reply(String outcome, Object value) {
        final Map<String, Object> reply = Json.object(outcome, value);
        final var problems = Problems.drain();
        if (!problems.isEmpty()) {
            reply.put("problems", problems);
        }
        failed |= !problems.isEmpty() || "error".equals(outcome);
        OUTPUT.println(Json.write(reply));
    }
}
