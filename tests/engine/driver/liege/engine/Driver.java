package liege.engine;

import VASSAL.Info;
import VASSAL.launch.StandardConfig;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Plays a module in the real Vassal engine: one command a line on standard input, one JSON reply
 * a line on standard output. The first reply says whether the module opened.
 */
public final class Driver {
    private static final PrintStream REPLIES =
        new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    private static boolean failed;

    private Driver() { }

    /** Takes the module and a language; exits with 1 if anything went wrong on the way. */
    public static void main(String[] args) {
        System.setOut(System.err);
        try {
            configure(args[1]);
            ScriptedPlayer.open(args[0]);
            final Commands commands = new Commands();
            reply("ok", commands.run(Request.parse("about")));
            serve(commands);
        } catch (Throwable fatal) {
            reply("error", Problems.describe(fatal));
        }
        // Vassal's own shutdown asks questions and waits for its threads.
        Runtime.getRuntime().halt(failed ? 1 : 0);
    }

    private static void configure(String language) throws IOException {
        Info.setConfig(new StandardConfig() {
            // After each save Vassal starts a second JVM to tell its module manager.
            @Override
            public Path getJavaBinPath() {
                return Path.of("/bin/true");
            }
        });
        final Path preferences = Files.createDirectories(Info.getPrefsDir().toPath());
        Files.writeString(preferences.resolve("V_Global"), "Locale=" + language + "\n");
    }

    private static void serve(Commands commands) throws Exception {
        final BufferedReader input =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }
            try {
                reply("ok", commands.run(Request.parse(line)));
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
        REPLIES.println(Json.write(reply));
    }
}
