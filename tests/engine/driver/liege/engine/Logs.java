package liege.engine;

import VASSAL.build.GameModule;
import java.awt.event.ActionEvent;
import java.io.File;
import javax.swing.Action;

/** Writing and replaying logs, through the same actions as Vassal's menu and toolbar. */
final class Logs {
    private Logs() { }

    static void begin(File log) {
        Dialogs.queueAnswer(log.getPath());
        perform("newLogAction");
    }

    static void end() {
        perform("endLogAction");
    }

    /** Replays one step, and says whether there was one. */
    static boolean step() {
        if (!action("stepAction").isEnabled()) {
            return false;
        }
        perform("stepAction");
        return true;
    }

    static void undo() {
        perform("undoAction");
    }

    private static void perform(String name) {
        final Action action = action(name);
        if (!action.isEnabled()) {
            throw new Refusal(name + " is disabled");
        }
        action.actionPerformed(new ActionEvent(action, ActionEvent.ACTION_PERFORMED, name));
    }

    private static Action action(String name) {
        return Members.get(GameModule.getGameModule().getLogger(), name, Action.class);
    }
}
