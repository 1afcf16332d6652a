package liege.engine;

import VASSAL.build.GameModule;
import VASSAL.build.module.BasicLogger;
import VASSAL.i18n.Localization;
import VASSAL.launch.Player;
import VASSAL.preferences.Prefs;
import VASSAL.tools.DataArchive;
import java.awt.Toolkit;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Vassal's player application, with the wizard and the log prompts switched off. */
final class ScriptedPlayer extends Player {
    private static final CompletableFuture<Void> OPENED = new CompletableFuture<>();

    private ScriptedPlayer(String module) {
        super(new String[] {"--load", "--", module});
    }

    static void open(String module) throws Exception {
        CompletableFuture.runAsync(() -> new ScriptedPlayer(module)).exceptionally(thrown -> {
            OPENED.completeExceptionally(thrown);
            return null;
        });
        EventThread.await(OPENED);
    }

    @Override
    protected GameModule createModule(DataArchive archive) {
        final GameModule module = super.createModule(archive);
        // Set before the module is built, because dice buttons keep the generator they first see.
        Members.set(module, "RNG", LoadedDice.INSTANCE);
        return module;
    }

    @Override
    protected void launch() {
        Thread.setDefaultUncaughtExceptionHandler(
            (thread, thrown) -> Problems.add("exception", Problems.describe(thrown)));
        Dialogs.watch();
        // Vassal's own handling of a failure here shows a dialog and exits without telling the test.
        try {
            GameModule.init(createModule(createDataArchive()));
            prepare(GameModule.getGameModule());
            OPENED.complete(null);
        } catch (IOException | RuntimeException thrown) {
            OPENED.completeExceptionally(thrown);
        }
    }

    private void prepare(GameModule module) throws IOException {
        createExtensionsLoader().addTo(module);
        Localization.getInstance().translate();

        final Prefs preferences = module.getPrefs();
        preferences.setValue(BasicLogger.PROMPT_NEW_LOG_START, false);
        preferences.setValue(BasicLogger.PROMPT_NEW_LOG_END, false);
        preferences.setValue(BasicLogger.PROMPT_LOG_COMMENT, false);
        Games.identify("Tester", "tester-password");
        module.getGameState().removeGameSetupStep(module.getPlayerRoster());

        module.getPlayerWindow().setSize(Toolkit.getDefaultToolkit().getScreenSize());
        module.getPlayerWindow().setVisible(true);
    }
}
