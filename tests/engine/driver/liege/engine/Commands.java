package liege.engine;

import VASSAL.build.GameModule;
import VASSAL.i18n.Resources;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import liege.engine.Replies.Handler;

/** Every command of the protocol. docs/contributors/testing.md gives their arguments. */
final class Commands {
    /** Runs a command as a player. The reply lists the prompts that it raised. */
    private interface Action {
        void perform(Request request) throws Exception;
    }

    private final Map<String, Handler> handlers = new TreeMap<>();
    /** The action whose prompt was kept open. */
    private Future<?> interrupted;

    Commands() {
        addGameCommands();
        addPieceCommands();
        addScreenCommands();
        addOnlineCommands();
    }

    private void addGameCommands() {
        query("about", request -> Games.about());
        query("components", request -> Components.list());
        query("definitions", request -> Components.definitions());
        query("setups", request -> Games.setups());
        action("new", request -> Games.startBlank());
        action("setup", request -> Games.startSetup(request.word()));
        action("load", request -> Games.load(request.file()));
        action("save", request -> Games.save(request.file()));
        action("player", request -> Games.identify(request.word(), request.word()));
        query("sides", request -> List.of(Games.sideChoice().getValidValues()));
        action("side", request -> Games.takeSide(request.word()));
        action("refresh", request -> Games.refreshCounters(request.rest()));
        action("wizard", request -> Games.showWizard());
        query("global", request -> Games.global(request.word()));
        query("text", request -> Resources.getString(request.word()));
        query("chat", request -> Chat.unread());
        query("cpu", request -> ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis());
        query("uptime", request -> ManagementFactory.getRuntimeMXBean().getUptime());

        action("begin-log", request -> Logs.begin(request.file()));
        action("end-log", request -> Logs.end());
        query("step", request -> Logs.step());
        action("undo", request -> Logs.undo());
    }

    private void addPieceCommands() {
        query("maps", request -> Maps.list());
        query("locate", request -> Maps.locate(Maps.spot(request)));
        query("palette", request -> Pieces.palette());
        query("pieces", request -> Pieces.list());
        query("piece", request -> Pieces.describe(Pieces.find(request.word())));
        query("place", request -> Pieces.place(request.word(), Maps.spot(request)));
        action("move", request -> Pieces.drag(Pieces.find(request.word()), Maps.spot(request)));
        query("recode", request -> Pieces.recode(request.word()));
        query("draw", request -> Drawing.draw(Pieces.find(request.word()), request.rest()));
        query("photograph", request -> Drawing.photograph(Maps.find(request.word()), request.file()));
        query("draw-all", request -> Drawing.drawAll());

        query("menu", request -> Menus.describe(Menus.of(Pieces.find(request.word()))));
        action("fire", request -> Menus.click(Menus.of(Pieces.find(request.word())), request.rest()));
        query("controls", request -> Menus.describe(Menus.controls()));
        action("press", request -> Menus.click(Menus.controls(), request.rest()));
        query("answer", request -> Dialogs.queueAnswer(request.word()));
        query("cancel", request -> Dialogs.queueCancel());
        query("keep-open", request -> Dialogs.queueKeepOpen());
        handlers.put("resume", request -> resume());
        query("dice", request -> LoadedDice.INSTANCE.load(request.rest()));
        action("seed", request -> LoadedDice.INSTANCE.restart(request.word()));
    }

    private void addScreenCommands() {
        query("windows", request -> Screen.windows());
        action("close", request -> Screen.close(request.word()));
        action("repaint", request -> Screen.setRepainting("on".equals(request.word())));
        action("expand", request -> Screen.expandTrees());
        query("inspected", request -> Maps.inspected(request.word()));
        query("on-screen", request -> Screen.position(Maps.spot(request)));
        query("centre", request -> Screen.centre(Maps.spot(request)));
        // These wait for the screen, so they must leave the event thread free.
        handlers.put("screenshot", request -> Screen.shoot(request.file(), request.rest()));
        handlers.put("xdotool", request -> Screen.xdotool(request.rest()));
    }

    private void addOnlineCommands() {
        action("synchronize", request -> Online.synchronize());
        // These wait for the server, so they must leave the event thread free.
        handlers.put("connect", request -> Online.connect(request.word()));
        handlers.put("room", request -> Online.enter(request.word()));
        handlers.put("exchange", request -> Online.exchange());
    }

    Object run(Request request) throws Exception {
        final String name = request.word();
        final Handler handler = handlers.get(name);
        if (handler == null) {
            throw Refusal.unknown("command", name, handlers.keySet());
        }
        return handler.handle(request);
    }

    private void query(String name, Handler handler) {
        handlers.put(name, request -> {
            final Object result = EventThread.call(() -> handler.handle(request));
            settle();
            return result;
        });
    }

    private void action(String name, Action action) {
        handlers.put(name, request -> finish(EventThread.start(() -> {
            action.perform(request);
            return null;
        })));
    }

    private Object resume() throws Exception {
        EventThread.call(() -> {
            Dialogs.resume();
            return null;
        });
        return finish(interrupted);
    }

    /** Waits until an action ends, or raises the prompt that is to be kept open. Lists its prompts. */
    private Object finish(Future<?> action) throws Exception {
        try {
            if (Dialogs.willKeepOpen()) {
                EventThread.until(() -> action.isDone() || Dialogs.hasKeptOpen());
            }
            if (Dialogs.willKeepOpen() && !action.isDone()) {
                interrupted = action;
            } else {
                EventThread.await(action);
            }
            settle();
            return Dialogs.shown();
        } finally {
            Dialogs.forget();
        }
    }

    /** Waits for a command's deferred work, so that its problems come with its own reply. */
    private static void settle() throws Exception {
        EventThread.until(() -> !GameModule.getGameModule().getGameState().isLoadingInBackground());
        EventThread.drain();
    }
}
