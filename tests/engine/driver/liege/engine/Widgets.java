package liege.engine;

import VASSAL.configure.NamedHotKeyConfigurer;
import VASSAL.counters.KeyCommand;
import java.awt.Component;
import java.awt.Container;
import java.awt.event.ActionListener;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JTabbedPane;
import javax.swing.JTree;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import javax.swing.text.JTextComponent;

/** Walks Swing's components and reads them as a player would. */
final class Widgets {
    private Widgets() { }

    static <T> Stream<T> within(Component root, Class<T> type) {
        final Stream<T> self = type.isInstance(root) ? Stream.of(type.cast(root)) : Stream.empty();
        if (!(root instanceof Container)) {
            return self;
        }
        return Stream.concat(
            self, Arrays.stream(((Container) root).getComponents()).flatMap(child -> within(child, type)));
    }

    /** A button's text, or its tooltip if it has only an icon. */
    static String label(AbstractButton button) {
        String text = rendered(button.getText());
        // Vassal 3.6 writes a command's shortcut into its label; 3.7 shows it apart.
        for (final ActionListener action : button.getActionListeners()) {
            if (action instanceof KeyCommand) {
                final String keys =
                    "  " + NamedHotKeyConfigurer.getString(((KeyCommand) action).getKeyStroke());
                text = text.endsWith(keys) ? text.substring(0, text.length() - keys.length()) : text;
            }
        }
        return text.isEmpty() ? rendered(button.getToolTipText()) : text;
    }

    /** What a component says: nothing, one text, or one for each tab or row. */
    static Stream<String> texts(Component widget) {
        if (widget instanceof AbstractButton) {
            return Stream.of(label((AbstractButton) widget));
        }
        if (widget instanceof JLabel) {
            return Stream.of(rendered(((JLabel) widget).getText()));
        }
        if (widget instanceof JTextComponent) {
            return Stream.of(text(((JTextComponent) widget).getDocument()));
        }
        if (widget instanceof JTabbedPane) {
            final JTabbedPane tabs = (JTabbedPane) widget;
            return IntStream.range(0, tabs.getTabCount()).mapToObj(i -> rendered(tabs.getTitleAt(i)));
        }
        if (widget instanceof JTree) {
            return rows((JTree) widget);
        }
        if (widget instanceof JComboBox) {
            return Stream.of(selection((JComboBox<?>) widget));
        }
        return Stream.empty();
    }

    /** Swing shows a text that starts with an html tag as a page. */
    static String rendered(String text) {
        if (!BasicHTML.isHTMLString(text)) {
            return Objects.toString(text, "");
        }
        final JComponent host = new JLabel();
        return text(BasicHTML.createHTMLView(host, text).getDocument());
    }

    private static Stream<String> rows(JTree tree) {
        return IntStream.range(0, tree.getRowCount()).boxed().flatMap(row -> {
            final Object node = tree.getPathForRow(row).getLastPathComponent();
            return texts(tree.getCellRenderer().getTreeCellRendererComponent(
                tree, node, false, tree.isExpanded(row), tree.getModel().isLeaf(node), row, false));
        });
    }

    private static <T> String selection(JComboBox<T> box) {
        final Component cell = box.getRenderer().getListCellRendererComponent(
            new JList<T>(), box.getItemAt(box.getSelectedIndex()), -1, false, false);
        return texts(cell).findFirst().orElse("");
    }

    private static String text(Document document) {
        try {
            return document.getText(0, document.getLength()).strip();
        } catch (BadLocationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
