package liege.engine;

import VASSAL.build.module.Map;
import VASSAL.build.module.map.CounterDetailViewer;
import VASSAL.build.module.map.boardPicker.Board;
import VASSAL.build.module.map.boardPicker.board.MapGrid;
import VASSAL.counters.GamePiece;
import java.awt.Point;
import java.util.List;
import java.util.stream.Collectors;

/** Maps, and places on them. */
final class Maps {
    /** A point on a map. */
    static final class Spot {
        final Map map;
        final Point point;

        Spot(Map map, Point point) {
            this.map = map;
            this.point = point;
        }
    }

    private Maps() { }

    static List<Object> list() {
        return Map.getMapList().stream().map(map -> Json.object(
            "name", map.getMapName(),
            "boards", map.getBoards().stream().map(Board::getName).collect(Collectors.toList()),
            "width", map.mapSize().width,
            "height", map.mapSize().height,
            "zoom", map.getZoom(),
            "showing", map.getView().isShowing())).collect(Collectors.toList());
    }

    /** Reads {@code MAP X Y} or {@code MAP LOCATION}. */
    static Spot spot(Request request) {
        final Map map = find(request.word());
        final String first = request.word();
        final List<String> rest = request.rest();
        return new Spot(map, rest.isEmpty()
            ? location(map, first)
            : new Point(Integer.parseInt(first), Integer.parseInt(rest.get(0))));
    }

    static Object locate(Spot spot) {
        final Point snap = spot.map.snapTo(spot.point);
        return Json.object(
            "name", spot.map.locationName(spot.point),
            "shown", spot.map.localizedLocationName(spot.point),
            "snap", List.of(snap.x, snap.y));
    }

    /** The names of the pieces that the map's stack viewer is showing. */
    static List<String> inspected(String map) {
        final CounterDetailViewer viewer = find(map).getComponentsOf(CounterDetailViewer.class).get(0);
        if (!Members.get(viewer, "graphicsVisible", Boolean.class)) {
            return List.of();
        }
        final List<?> pieces = Members.get(viewer, "displayablePieces", List.class);
        return pieces.stream().map(piece -> ((GamePiece) piece).getName()).collect(Collectors.toList());
    }

    static Map find(String name) {
        final List<Map> maps = Map.getMapList();
        return maps.stream()
            .filter(map -> name.equals(map.getMapName()))
            .findFirst()
            .orElseThrow(() -> Refusal.unknown(
                "map", name, maps.stream().map(Map::getMapName).collect(Collectors.toList())));
    }

    private static Point location(Map map, String name) {
        for (final Board board : map.getBoards()) {
            final Point point = location(board.getGrid(), name);
            if (point != null) {
                return new Point(point.x + board.bounds().x, point.y + board.bounds().y);
            }
        }
        throw new Refusal("no location `" + name + "` on " + map.getMapName());
    }

    private static Point location(MapGrid grid, String name) {
        try {
            return grid == null ? null : grid.getLocation(name);
        } catch (MapGrid.BadCoords elsewhere) {
            return null;
        }
    }
}
