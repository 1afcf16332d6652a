package liege.engine;

import VASSAL.build.Builder;
import VASSAL.build.GameModule;
import VASSAL.build.module.PrototypeDefinition;
import VASSAL.build.widget.PieceSlot;
import VASSAL.counters.GamePiece;
import java.util.ArrayList;
import java.util.List;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Lists the components and piece definitions that Vassal built from a module. */
final class Components {
    private Components() { }

    /** Each component as Vassal's editor would save it, without the pieces in it. */
    static List<String> list() {
        final List<String> lines = new ArrayList<>();
        add(GameModule.getGameModule().getBuildElement(Builder.createNewDocument()), "", lines);
        return lines;
    }

    /** The type and state of each slot's piece, as it is and as it enters play, and of each prototype. */
    static List<String> definitions() {
        final GameModule module = GameModule.getGameModule();
        final List<String> lines = new ArrayList<>();
        for (final PieceSlot slot : module.getAllDescendantComponentsOf(PieceSlot.class)) {
            lines.add(String.join("\n", "slot " + slot.getGpId(), slot.getConfigureName(),
                encode(slot.getPiece()), encode(Pieces.take(slot))));
        }
        for (final var prototype : module.getAllDescendantComponentsOf(PrototypeDefinition.class)) {
            lines.add("prototype " + prototype.getConfigureName() + "\n" + encode(prototype.getPiece()));
        }
        return lines;
    }

    private static String encode(GamePiece piece) {
        return piece.getType() + "\n" + piece.getState();
    }

    private static void add(Element element, String indent, List<String> lines) {
        final StringBuilder line = new StringBuilder(indent).append(element.getTagName());
        for (int i = 0; i < element.getAttributes().getLength(); i++) {
            line.append(' ').append(element.getAttributes().item(i));
        }
        final String text = Builder.getText(element);
        lines.add(line + " " + (text.startsWith("+/") ? "" : text));
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element) {
                add((Element) child, indent + " ", lines);
            }
        }
    }
}
