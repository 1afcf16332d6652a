package liege.engine;

import VASSAL.Info;
import VASSAL.build.GameModule;
import VASSAL.build.module.GameRefresher;
import VASSAL.build.module.GameState;
import VASSAL.build.module.PlayerRoster;
import VASSAL.build.module.PredefinedSetup;
import VASSAL.build.module.PrivateMap;
import VASSAL.command.Command;
import VASSAL.command.NullCommand;
import VASSAL.configure.StringEnumConfigurer;
import java.awt.EventQueue;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Starting, joining, saving and refreshing games. */
final class Games {
    private Games() { }

    static Object about() {
        final GameModule module = GameModule.getGameModule();
        return Json.object(
            "vassal", Info.getVersion(),
            "module", module.getGameName(),
            "version", module.getGameVersion(),
            "started", state().isGameStarted(),
            "side", PlayerRoster.getMySide());
    }

    /** The entries of the new-game menu, as shown. */
    static List<String> setups() {
        return predefined().stream()
            .map(PredefinedSetup::getLocalizedConfigureName)
            .collect(Collectors.toList());
    }

    static void startBlank() {
        close();
        state().setup(true);
    }

    static void startSetup(String name) {
        final PredefinedSetup setup = predefined().stream()
            .filter(it -> name.equals(it.getLocalizedConfigureName()) || name.equals(it.getConfigureName()))
            .findFirst()
            .orElseThrow(() -> Refusal.unknown("setup", name, setups()));
        close();
        setup.launch();
    }

    static void load(File save) {
        close();
        state().loadGameInForeground(save);
        if (!state().isGameStarted()) {
            throw new Refusal("no game started from " + save);
        }
    }

    static void save(File save) throws IOException {
        state().saveGame(save);
    }

    static void identify(String name, String password) {
        GameModule.getGameModule().getPrefs().setValue(GameModule.REAL_NAME, name);
        GameModule.getGameModule().getPrefs().setValue(GameModule.SECRET_NAME, password);
    }

    /** The list of sides in the roster's step of the wizard. */
    static StringEnumConfigurer sideChoice() {
        final PlayerRoster roster = GameModule.getGameModule().getPlayerRoster();
        roster.getControls();
        return Members.get(roster, "sideConfig", StringEnumConfigurer.class);
    }

    static void takeSide(String side) {
        final PlayerRoster roster = GameModule.getGameModule().getPlayerRoster();
        final StringEnumConfigurer choice = sideChoice();
        final List<String> free = Arrays.asList(choice.getValidValues());
        final String shown = free.contains(side) ? side : roster.translateSide(side);
        if (!free.contains(shown)) {
            throw Refusal.unknown("free side", side, free);
        }
        choice.setValue(shown);
        roster.finish();
        // Tell the private maps. The wizard picks the side before it sets them up; here they are
        // set up already.
        GameModule.getGameModule().getComponentsOf(PrivateMap.class)
            .forEach(map -> map.sideChanged(null, PlayerRoster.getMySide()));
    }

    /** Runs Refresh Counters. With no options, traits are not matched by name, so least state survives. */
    static void refreshCounters(List<String> extraOptions) {
        final Set<String> options = new HashSet<>(extraOptions);
        options.add("RefreshPieces");
        final GameModule module = GameModule.getGameModule();
        final Command changes = new NullCommand();
        new GameRefresher(module).execute(options, changes);
        module.sendAndLog(changes);
    }

    /** Shows the wizard as on Vassal's first run. Dialogs are then left for the mouse to answer. */
    static void showWizard() {
        final GameModule module = GameModule.getGameModule();
        identify("", "");
        state().addGameSetupStep(module.getPlayerRoster());
        Dialogs.leaveOpen();
        EventQueue.invokeLater(() -> module.getWizardSupport().showWelcomeWizard());
    }

    static String global(String name) {
        return Objects.toString(GameModule.getGameModule().getProperty(name), null);
    }

    private static List<PredefinedSetup> predefined() {
        return GameModule.getGameModule().getAllDescendantComponentsOf(PredefinedSetup.class).stream()
            .filter(setup -> !setup.isMenu())
            .collect(Collectors.toList());
    }

    /** Closes the game without saving it. */
    static void close() {
        // Vassal would otherwise encode the whole game, twice, to see that it need not offer to save it.
        Members.set(state(), "gameStarted", false);
        state().setup(false);
    }

    private static GameState state() {
        return GameModule.getGameModule().getGameState();
    }
}
