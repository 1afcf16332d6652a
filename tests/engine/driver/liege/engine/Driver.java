package liege.engine;

import VASSAL.Info;
import VASSAL.launch.StandardConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Plays a module in the real Vassal engine. The first reply says whether the module opened. */
public final class Driver {
    private Driver() { }

    /** Takes the module and a language. */
    public static void main(String[] args) {
        Replies.serve(() -> {
            configure(args[1]);
            ScriptedPlayer.open(args[0]);
            return new Commands()::run;
        });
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
}
