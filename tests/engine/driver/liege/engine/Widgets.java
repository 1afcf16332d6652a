package liege.engine;

import VASSAL.build.widget.PieceSlot;
import VASSAL.configure.NamedHotKeyConfigurer;
import VASSAL.counters.KeyCommand;
import java.awt.Component;
import java.awt.Container;
import java.awt.Rectangle;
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
import javax.swing.ListCellRenderer;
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
        return text.isEmpty() ? rendered(button.getToolTipText()) : text.strip();
    }

    /** A component's texts: none, one, or one for each tab or row. */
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
        if (widget instanceof JList) {
            return rows((JList<?>) widget);
        }
        if (widget instanceof PieceSlot.Panel) {
            final PieceSlot slot = ((PieceSlot.Panel) widget).getPieceSlot();
            return Stream.of(Pieces.take(slot).getLocalizedName());
        }
        return Stream.empty();
    }

    /** The bounds, within a component, of its text with this index. */
    static Rectangle bounds(Component widget, int index) {
        Rectangle part = null;
        if (widget instanceof JTabbedPane) {
            part = ((JTabbedPane) widget).getBoundsAt(index);
        } else if (widget instanceof JTree) {
            part = ((JTree) widget).getRowBounds(index);
        } else if (widget instanceof JList) {
            part = ((JList<?>) widget).getCellBounds(index, index);
        }
        return part == null ? new Rectangle(widget.getSize()) : part;
    }

    /** A text as displayed. Swing renders one that starts with an html tag as HTML. */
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

    private static <T> Stream<String> rows(JList<T> list) {
        return IntStream.range(0, list.getModel().getSize())
            .mapToObj(row -> cell(list.getCellRenderer(), list.getModel().getElementAt(row)));
    }

    private static <T> String selection(JComboBox<T> box) {
        return cell(box.getRenderer(), box.getItemAt(box.getSelectedIndex()));
    }

    private static <T> String cell(ListCellRenderer<? super T> renderer, T value) {
        return texts(renderer.getListCellRendererComponent(new JList<T>(), value, -1, false, false))
            .findFirst()
            .orElse("");
    }

    private static String text(Document document) {
        try {
            return document.getText(0, document.getLength()).strip();
        } catch (BadLocationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
