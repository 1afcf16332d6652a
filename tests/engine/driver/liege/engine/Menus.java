package liege.engine;

import VASSAL.build.GameModule;
import VASSAL.build.module.Map;
import VASSAL.build.module.ToolbarMenu;
import VASSAL.build.module.map.MenuDisplayer;
import VASSAL.build.module.turn.TurnTracker;
import VASSAL.counters.GamePiece;
import java.awt.Component;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import javax.swing.AbstractButton;
import javax.swing.JMenu;
import javax.swing.JPopupMenu;

/** Right-click menus, toolbars and the menu bar, each as a tree of things to click. */
final class Menus {
    /** A button, or a menu of further entries. */
    static final class Entry {
        private final String label;
        private final AbstractButton button;
        private final List<Entry> entries;

        Entry(String label, AbstractButton button, List<Entry> entries) {
            this.label = label;
            this.button = button;
            this.entries = entries;
        }

        boolean isEnabled() {
            return button == null || button.isEnabled();
        }
    }

    private Menus() { }

    /** Selects the piece, as a right click does, and builds its menu. */
    static List<Entry> of(GamePiece piece) {
        Pieces.select(piece);
        return entries(MenuDisplayer.createPopup(piece, true).getComponents());
    }

    /** The menu bar, the main toolbar, the turn tracker, and each map's toolbar under the map's name. */
    static List<Entry> controls() {
        final GameModule module = GameModule.getGameModule();
        final List<Entry> bars = new ArrayList<>();
        bars.add(new Entry("menus", null, entries(module.getPlayerWindow().getJMenuBar().getComponents())));
        bars.add(new Entry("toolbar", null, entries(module.getToolBar())));
        for (final TurnTracker tracker : module.getComponentsOf(TurnTracker.class)) {
            bars.add(new Entry("turn", null, entries(Members.get(tracker, "turnWidget", Component.class))));
        }
        for (final Map map : Map.getMapList()) {
            bars.add(new Entry(map.getMapName(), null, entries(map.getToolBar())));
        }
        return bars;
    }

    static List<Object> describe(List<Entry> entries) {
        return entries.stream().map(entry -> Json.object(
            "label", entry.label,
            "enabled", entry.isEnabled(),
            "entries", describe(entry.entries))).collect(Collectors.toList());
    }

    static void click(List<Entry> entries, List<String> path) {
        final String label = path.isEmpty() ? "" : path.get(0);
        final Entry entry = entries.stream()
            .filter(it -> it.label.equals(label))
            .findFirst()
            .orElseThrow(() -> Refusal.unknown(
                "entry", label, entries.stream().map(it -> it.label).collect(Collectors.toList())));
        if (!entry.isEnabled()) {
            throw new Refusal("`" + label + "` is disabled");
        }
        if (path.size() > 1 || entry.button == null || !entry.entries.isEmpty()) {
            click(entry.entries, path.subList(1, path.size()));
        } else {
            entry.button.doClick(0);
        }
    }

    private static List<Entry> entries(Component... components) {
        return Arrays.stream(components)
            .filter(Component::isVisible)
            .flatMap(component -> Widgets.within(component, AbstractButton.class))
            .filter(Component::isVisible)
            .map(button -> new Entry(Widgets.label(button), button, entries(submenu(button))))
            .collect(Collectors.toList());
    }

    private static Component[] submenu(AbstractButton button) {
        if (button instanceof JMenu) {
            return ((JMenu) button).getMenuComponents();
        }
        final Object popup = button.getClientProperty(ToolbarMenu.MENU_PROPERTY);
        return popup instanceof JPopupMenu ? ((JPopupMenu) popup).getComponents() : new Component[0];
    }
}
