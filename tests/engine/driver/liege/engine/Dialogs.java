package liege.engine;

import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.Dialog;
import java.awt.FileDialog;
import java.awt.Toolkit;
import java.awt.event.WindowEvent;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.Timer;

/** Answers the dialogs that a test expects. Any other is closed, and is a problem. */
final class Dialogs {
    /** The queued answers. An empty one cancels its dialog. */
    private static final Queue<Optional<String>> ANSWERS = new ConcurrentLinkedQueue<>();
    private static final Queue<Object> SHOWN = new ConcurrentLinkedQueue<>();
    private static final long FOCUS_SECONDS = 2;
    private static final int POLL_MILLISECONDS = 5;
    private static boolean leftOpen;
    private static volatile boolean keepNext;
    /** The prompt that waits for `resume`, if any. */
    private static volatile Dialog kept;

    private Dialogs() { }

    static void watch() {
        Toolkit.getDefaultToolkit().addAWTEventListener(event -> {
            if (event.getID() == WindowEvent.WINDOW_OPENED && event.getSource() instanceof Dialog) {
                opened((Dialog) event.getSource());
            }
        }, AWTEvent.WINDOW_EVENT_MASK);
    }

    /** Queues a text to type, a choice, a file or a button's label; returns the queue's length. */
    static int queueAnswer(String answer) {
        ANSWERS.add(Optional.of(answer));
        return ANSWERS.size();
    }

    static int queueCancel() {
        ANSWERS.add(Optional.empty());
        return ANSWERS.size();
    }

    /** Keeps open the prompt that comes after the queued answers; returns how many prompts that makes. */
    static int queueKeepOpen() {
        keepNext = true;
        return ANSWERS.size() + 1;
    }

    static boolean willKeepOpen() {
        return keepNext;
    }

    static boolean hasKeptOpen() {
        return kept != null;
    }

    /** Gives the next queued answer to the prompt that was kept open. */
    static void resume() {
        if (kept == null) {
            throw new Refusal("no prompt was kept open");
        }
        final Dialog dialog = kept;
        kept = null;
        opened(dialog);
    }

    /** Leaves dialogs open from now on. Only message boxes still count as problems. */
    static void leaveOpen() {
        leftOpen = true;
    }

    static List<Object> shown() {
        return new ArrayList<>(SHOWN);
    }

    static void forget() {
        ANSWERS.clear();
        SHOWN.clear();
        keepNext = false;
    }

    private static void opened(Dialog dialog) {
        final Optional<JOptionPane> pane = Widgets.within(dialog, JOptionPane.class).findFirst();
        // Charts and inventories are dialogs too, but ask nothing.
        if (pane.isEmpty() && (leftOpen || !dialog.isModal())) {
            return;
        }
        final Optional<String> answer = ANSWERS.poll();
        if (answer == null && !keepNext) {
            reject(dialog, "unexpected");
            return;
        }
        final List<String> choices = pane.map(JOptionPane::getSelectionValues).stream()
            .flatMap(Arrays::stream)
            .map(choice -> Widgets.rendered(choice.toString()))
            .collect(Collectors.toList());
        final String message = Widgets.within(dialog, JLabel.class)
            .filter(Component::isShowing)
            .flatMap(Widgets::texts)
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse("");
        SHOWN.add(Json.object("message", message, "choices", choices));
        if (answer == null) {
            kept = dialog;
        } else {
            respond(dialog, pane, choices, answer);
        }
    }

    private static void respond(
        Dialog dialog, Optional<JOptionPane> pane, List<String> choices, Optional<String> answer) {
        onceManaged(dialog, () -> {
            if (answer.isEmpty()) {
                dialog.dispatchEvent(new WindowEvent(dialog, WindowEvent.WINDOW_CLOSING));
            } else if (pane.isPresent() && pane.get().getWantsInput()) {
                enter(dialog, pane.get(), choices, answer.get());
            } else {
                choose(dialog, answer.get());
            }
        });
    }

    /** Replies once the window manager has framed the dialog. Closed sooner, its image stays on screen. */
    private static void onceManaged(Dialog dialog, Runnable reply) {
        final long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(FOCUS_SECONDS);
        final Timer timer = new Timer(POLL_MILLISECONDS, null);
        timer.addActionListener(tick -> {
            if (dialog.isActive() || System.nanoTime() > deadline) {
                timer.stop();
                reply.run();
            }
        });
        timer.start();
    }

    private static void enter(Dialog dialog, JOptionPane pane, List<String> choices, String answer) {
        // A row may have its group before it, or its field's value after it.
        final Optional<String> row = choices.stream().filter(answer::equals).findFirst()
            .or(() -> choices.stream()
                .filter(it -> it.endsWith(" › " + answer) || it.startsWith(answer + ": "))
                .findFirst());
        if (!choices.isEmpty() && row.isEmpty()) {
            reject(dialog, "no choice `" + answer + "` among " + choices);
            return;
        }
        pane.setInputValue(row.map(it -> pane.getSelectionValues()[choices.indexOf(it)]).orElse(answer));
        pane.setValue(JOptionPane.OK_OPTION);
    }

    private static void choose(Dialog dialog, String answer) {
        if (dialog instanceof FileDialog) {
            // Close the dialog first, or it restores its own directory.
            dialog.dispose();
            final File file = new File(answer);
            ((FileDialog) dialog).setDirectory(file.getParent());
            ((FileDialog) dialog).setFile(file.getName());
            return;
        }
        Widgets.within(dialog, AbstractButton.class)
            .filter(button -> Widgets.label(button).equals(answer))
            .findFirst()
            .ifPresentOrElse(button -> button.doClick(0), () -> reject(dialog, "no button `" + answer + "`"));
    }

    private static void reject(Dialog dialog, String why) {
        final String says = Widgets.within(dialog, Component.class)
            .flatMap(Widgets::texts)
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining(" | "));
        Problems.add("dialog", why + ": " + dialog.getTitle() + ": " + says);
        dialog.dispose();
    }
}
