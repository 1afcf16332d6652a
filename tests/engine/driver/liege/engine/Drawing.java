package liege.engine;

import VASSAL.build.GameModule;
import VASSAL.build.module.Map;
import VASSAL.build.module.map.Zoomer;
import VASSAL.configure.ColorConfigurer;
import VASSAL.counters.GamePiece;
import VASSAL.search.ImageSearchTarget;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.imageio.ImageIO;

/** Has Vassal draw pieces, and describes the results. */
final class Drawing {
    private Drawing() { }

    /** Every piece in the game, then every piece in the palettes. */
    static List<Object> drawAll() throws IOException {
        final List<GamePiece> pieces = new ArrayList<>(Pieces.all());
        Pieces.slots().forEach(slot -> pieces.add(Pieces.take(slot)));
        final List<Object> drawings = new ArrayList<>();
        for (final GamePiece piece : pieces) {
            drawings.add(draw(piece, List.of()));
        }
        return drawings;
    }

    static Object draw(GamePiece piece, List<String> files) throws IOException {
        final Rectangle box = piece.boundingBox();
        final int width = Math.max(box.width, 1);
        final int height = Math.max(box.height, 1);
        final BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        final Graphics2D graphics = image.createGraphics();
        piece.draw(graphics, -box.x, -box.y, GameModule.getGameModule().getPlayerWindow(), 1.0);
        graphics.dispose();
        for (final String file : files) {
            ImageIO.write(image, "png", new File(file));
        }
        final int[] pixels = image.getRGB(0, 0, width, height, null, 0, width);
        final Rectangle shape = piece.getShape().getBounds();
        return Json.object(
            "name", piece.getName(),
            "x", box.x,
            "y", box.y,
            "width", box.width,
            "height", box.height,
            "clickable", List.of(shape.width, shape.height),
            "blank", Arrays.stream(pixels).allMatch(pixel -> pixel == pixels[0]),
            "digest", Arrays.hashCode(pixels),
            "missing", missingImages(piece));
    }

    /** Saves a whole map at full size, as Vassal's camera button does. */
    static String photograph(Map map, File file) throws IOException {
        final Zoomer zoomer = map.getZoomer();
        if (zoomer != null) {
            zoomer.setZoomFactor(1.0);
        }
        final Rectangle whole = new Rectangle(map.mapSize());
        final BufferedImage image = new BufferedImage(whole.width, whole.height, BufferedImage.TYPE_INT_RGB);
        final Graphics2D graphics = image.createGraphics();
        graphics.setColor(ColorConfigurer.stringToColor(map.getAttributeValueString("backgroundcolor")));
        graphics.fill(whole);
        // With no component to repaint later, Vassal waits for each tile of a board.
        map.drawBoardsInRegion(graphics, whole, null);
        map.drawPiecesInRegion(graphics, whole, null);
        graphics.dispose();
        ImageIO.write(image, "png", file);
        return file.getPath();
    }

    /** The images that the piece can show but the module lacks. */
    private static Set<String> missingImages(GamePiece piece) throws IOException {
        final Set<String> names = new TreeSet<>();
        ((ImageSearchTarget) piece).addImageNamesRecursively(names);
        final Set<String> missing = new TreeSet<>();
        for (final String name : names) {
            final String path = "images/" + name;
            final boolean inVassal = ClassLoader.getSystemResource(path) != null;
            if (!name.isBlank() && !inVassal && !GameModule.getGameModule().getDataArchive().contains(path)) {
                missing.add(name);
            }
        }
        return missing;
    }
}
