package liege.engine;

import java.awt.Component;
import java.awt.Dialog;
import java.awt.Frame;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.WindowEvent;
import java.awt.image.BufferedImage;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.JComponent;
import javax.swing.JTree;
import javax.swing.RepaintManager;
import javax.swing.SwingUtilities;

/** What is on the screen, and the real mouse and keyboard. */
final class Screen {
    private static final int FRAMES = 10;
    private static final long FRAME_MILLISECONDS = 700;

    private Screen() { }

    /** Each open window, with every text in it and where on the screen that is. */
    static List<Object> windows() {
        return open().map(window -> Json.object(
            "title", title(window),
            "right", window.getX() + window.getWidth(),
            "widgets", Widgets.within(window, Component.class)
                .filter(Component::isShowing)
                .flatMap(Screen::describe)
                .collect(Collectors.toList()))).collect(Collectors.toList());
    }

    /** Turns repainting on or off. Redrawing every piece after each change takes most of a long test. */
    static void setRepainting(boolean on) {
        RepaintManager.setCurrentManager(on ? new RepaintManager() : new RepaintManager() {
            @Override
            public void addDirtyRegion(JComponent component, int x, int y, int width, int height) { }
        });
        open().forEach(Window::repaint);
    }

    static void close(String title) {
        final Window window = titled(title);
        window.dispatchEvent(new WindowEvent(window, WindowEvent.WINDOW_CLOSING));
    }

    static void expandTrees() {
        open().flatMap(window -> Widgets.within(window, JTree.class)).forEach(tree -> {
            for (int row = 0; row < tree.getRowCount(); row++) {
                tree.expandRow(row);
            }
        });
    }

    /** Raises a map's window and scrolls a spot into view. */
    static List<Integer> centre(Maps.Spot spot) {
        SwingUtilities.getWindowAncestor(spot.map.getView()).toFront();
        spot.map.centerAt(spot.point);
        return position(spot);
    }

    static List<Integer> position(Maps.Spot spot) {
        final Point point = spot.map.mapToComponent(spot.point);
        if (!spot.map.getView().isShowing() || !spot.map.getView().getVisibleRect().contains(point)) {
            throw new Refusal("that part of " + spot.map.getMapName() + " is not in view");
        }
        SwingUtilities.convertPointToScreen(point, spot.map.getView());
        return List.of(point.x, point.y);
    }

    /** Saves the screen, or the window whose title starts as given, once it has stopped changing. */
    static String shoot(File file, List<String> title) throws Exception {
        final Rectangle area = EventThread.call(() -> title.isEmpty()
            ? new Rectangle(Toolkit.getDefaultToolkit().getScreenSize())
            : raise(title.get(0)));
        final Robot robot = new Robot();
        BufferedImage image = null;
        int[] previous = null;
        for (int frame = 0; frame < FRAMES; frame++) {
            Thread.sleep(FRAME_MILLISECONDS);
            EventThread.drain();
            image = robot.createScreenCapture(area);
            final int[] pixels = image.getRGB(0, 0, area.width, area.height, null, 0, area.width);
            if (Arrays.equals(pixels, previous)) {
                break;
            }
            previous = pixels;
        }
        ImageIO.write(image, "png", file);
        return file.getPath();
    }

    /** Runs xdotool. The driver does this because only it can reach its display. */
    static boolean xdotool(List<String> arguments) throws Exception {
        final List<String> command = new ArrayList<>(List.of("xdotool"));
        command.addAll(arguments);
        final Process process = new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
        if (!process.waitFor(EventThread.TIMEOUT_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
            process.destroyForcibly();
            throw new Refusal(String.join(" ", command) + " failed");
        }
        Toolkit.getDefaultToolkit().sync();
        EventThread.drain();
        return true;
    }

    private static Stream<Object> describe(Component widget) {
        final List<String> texts = Widgets.texts(widget).collect(Collectors.toList());
        final Point corner = widget.getLocationOnScreen();
        return IntStream.range(0, texts.size()).mapToObj(index -> {
            final Rectangle box = Widgets.bounds(widget, index);
            return Json.object(
                "class", widget.getClass().getSimpleName(),
                "text", texts.get(index),
                "enabled", widget.isEnabled(),
                "right", corner.x + box.x + box.width,
                "at", List.of(corner.x + box.x + box.width / 2, corner.y + box.y + box.height / 2));
        });
    }

    private static Window titled(String title) {
        return open()
            .filter(it -> title(it).startsWith(title))
            .findFirst()
            .orElseThrow(() -> Refusal.unknown(
                "window", title, open().map(Screen::title).collect(Collectors.toList())));
    }

    private static Rectangle raise(String title) {
        final Window window = titled(title);
        window.toFront();
        return window.getBounds().intersection(new Rectangle(Toolkit.getDefaultToolkit().getScreenSize()));
    }

    private static Stream<Window> open() {
        return Arrays.stream(Window.getWindows()).filter(Window::isShowing);
    }

    private static String title(Window window) {
        if (window instanceof Frame) {
            return ((Frame) window).getTitle();
        }
        return window instanceof Dialog ? String.valueOf(((Dialog) window).getTitle()) : "";
    }
}
