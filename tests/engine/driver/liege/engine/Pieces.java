package liege.engine;

import VASSAL.build.GameModule;
import VASSAL.build.module.PieceWindow;
import VASSAL.build.module.map.PieceMover;
import VASSAL.build.module.properties.GlobalProperty;
import VASSAL.build.module.properties.PropertyNameSource;
import VASSAL.build.widget.PieceSlot;
import VASSAL.command.AddPiece;
import VASSAL.command.Command;
import VASSAL.counters.Decorator;
import VASSAL.counters.DragBuffer;
import VASSAL.counters.GamePiece;
import VASSAL.counters.KeyBuffer;
import VASSAL.counters.PieceCloner;
import VASSAL.counters.Properties;
import VASSAL.counters.Stack;
import java.awt.Point;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finding, reading, placing and dragging pieces. */
final class Pieces {
    private Pieces() { }

    static List<GamePiece> all() {
        return GameModule.getGameModule().getGameState().getAllPieces().stream()
            .filter(piece -> !(piece instanceof Stack))
            .sorted(Comparator.comparing(GamePiece::getId))
            .collect(Collectors.toList());
    }

    /** The piece with this id, or else the newest with this name. */
    static GamePiece find(String key) {
        final GamePiece byId = GameModule.getGameModule().getGameState().getPieceForId(key);
        return byId != null ? byId : all().stream()
            .filter(piece -> key.equals(Decorator.getInnermost(piece).getName()))
            .reduce((older, newer) -> newer)
            .orElseThrow(() -> new Refusal("no piece has the id or name `" + key + "`"));
    }

    static List<Object> list() {
        return all().stream().map(Pieces::describe).collect(Collectors.toList());
    }

    static Object describe(GamePiece piece) {
        final var map = piece.getMap();
        final Point at = piece.getPosition();
        return Json.object(
            "id", piece.getId(),
            "name", piece.getName(),
            "shown", piece.getLocalizedName(),
            "map", map == null ? null : map.getMapName(),
            "x", at.x,
            "y", at.y,
            "location", map == null ? null : map.locationName(at),
            "stack", piece.getParent() == null ? null : piece.getParent().getId(),
            "properties", properties(piece));
    }

    static List<Object> palette() {
        return slots().stream().map(slot -> Json.object(
            "gpid", slot.getGpId(),
            "name", slot.getConfigureName(),
            "properties", properties(take(slot)))).collect(Collectors.toList());
    }

    /** Drags a new piece from the palette slot with this gpid or name. */
    static Object place(String key, Maps.Spot spot) {
        final GamePiece piece = take(slots().stream()
            .filter(slot -> key.equals(slot.getGpId()) || key.equals(slot.getConfigureName()))
            .findFirst()
            .orElseThrow(() -> new Refusal("no palette slot has the gpid or name `" + key + "`")));
        drop(piece, spot);
        return describe(piece);
    }

    static void drag(GamePiece piece, Maps.Spot spot) {
        if (Boolean.TRUE.equals(piece.getProperty(Properties.NON_MOVABLE))) {
            throw new Refusal(piece.getName() + " cannot be moved");
        }
        select(piece);
        drop(piece, spot);
    }

    static void select(GamePiece piece) {
        KeyBuffer.getBuffer().clear();
        KeyBuffer.getBuffer().add(piece);
    }

    /** Builds a piece from {@code +/id/type/state}, and encodes it again. */
    static String recode(String definition) {
        final GameModule module = GameModule.getGameModule();
        final Command command = module.decode(definition);
        if (!(command instanceof AddPiece) || command.isNull()) {
            throw new Refusal("not a piece: " + definition);
        }
        final GamePiece piece = ((AddPiece) command).getTarget();
        piece.setState(((AddPiece) command).getState());
        return module.encode(new AddPiece(piece));
    }

    /** The slots of the palettes, without those of at-start stacks, decks and the stock. */
    static List<PieceSlot> slots() {
        return GameModule.getGameModule().getComponentsOf(PieceWindow.class).stream()
            .filter(window -> !"liege_stock".equals(window.getConfigureName()))
            .flatMap(window -> window.getAllDescendantComponentsOf(PieceSlot.class).stream())
            .collect(Collectors.toList());
    }

    /** A new piece with its prototypes expanded, as a drag from the palette makes. */
    static GamePiece take(PieceSlot slot) {
        if (slot.getPiece() == null) {
            throw new Refusal("Vassal cannot build " + slot.getConfigureName());
        }
        final GamePiece piece = PieceCloner.getInstance().clonePiece(slot.getPiece());
        piece.setProperty(Properties.PIECE_ID, slot.getGpId());
        return piece;
    }

    private static void drop(GamePiece piece, Maps.Spot spot) {
        final List<PieceMover> movers = spot.map.getComponentsOf(PieceMover.class);
        if (movers.isEmpty()) {
            throw new Refusal(spot.map.getMapName() + " has no piece mover");
        }
        DragBuffer.getBuffer().clear();
        DragBuffer.getBuffer().add(piece);
        GameModule.getGameModule().sendAndLog(movers.get(0).movePieces(spot.map, spot.point));
        DragBuffer.getBuffer().clear();
    }

    private static Map<String, String> properties(GamePiece piece) {
        final Map<String, String> properties = new TreeMap<>();
        GamePiece layer = piece;
        while (layer instanceof PropertyNameSource) {
            for (final String name : ((PropertyNameSource) layer).getPropertyNames()) {
                properties.computeIfAbsent(name, key -> Objects.toString(piece.getProperty(key), null));
            }
            layer = layer instanceof Decorator ? ((Decorator) layer).getInner() : null;
        }
        // In a module with scripts, fields are packed in one property, or are global properties.
        final Map<String, String> fields = unpack(properties.get("liege_start"));
        unpack(properties.get("liege_now")).forEach(fields::replace);
        properties.putAll(fields);
        final String prefix = properties.get("liege_of");
        if (prefix != null) {
            GameModule.getGameModule().getAllDescendantComponentsOf(GlobalProperty.class).stream()
                .filter(global -> global.getConfigureName().startsWith(prefix))
                .forEach(global -> properties.put(
                    global.getConfigureName().substring(prefix.length()), global.getPropertyValue()));
        }
        return properties;
    }

    private static Map<String, String> unpack(String packed) {
        return Arrays.stream(Objects.toString(packed, "").split(";"))
            .filter(field -> field.contains("="))
            .map(field -> field.split("=", 2))
            .collect(Collectors.toMap(field -> field[0], field -> field[1]));
    }
}
