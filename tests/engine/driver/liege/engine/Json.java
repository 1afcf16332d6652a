package liege.engine;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The little JSON that the protocol needs: Vassal ships no library for it. */
final class Json {
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private Json() { }

    /** An object from alternating keys and values. */
    static Map<String, Object> object(Object... pairs) {
        final Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            object.put((String) pairs[i], pairs[i + 1]);
        }
        return object;
    }

    static String write(Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        }
        if (value instanceof Map) {
            return ((Map<?, ?>) value).entrySet().stream()
                .map(entry -> write(entry.getKey()) + ':' + write(entry.getValue()))
                .collect(Collectors.joining(",", "{", "}"));
        }
        if (value instanceof Collection) {
            return ((Collection<?>) value).stream()
                .map(Json::write)
                .collect(Collectors.joining(",", "[", "]"));
        }
        return quote(value.toString());
    }

    private static String quote(String text) {
        final StringBuilder quoted = new StringBuilder("\"");
        for (final char c : text.toCharArray()) {
            if (c < ' ' || c == '"' || c == '\\') {
                final int escape = ESCAPED.indexOf(c);
                quoted.append('\\')
                    .append(escape < 0 ? String.format("u%04x", (int) c) : ESCAPES.charAt(escape));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }

    /** Reads the string whose opening quote is at {@code start}, and returns where it ends. */
    static int readString(String line, int start, StringBuilder into) {
        try {
            int at = start + 1;
            while (line.charAt(at) != '"') {
                if (line.charAt(at) != '\\') {
                    into.append(line.charAt(at));
                    at += 1;
                } else if (line.charAt(at + 1) == 'u') {
                    into.append((char) Integer.parseInt(line.substring(at + 2, at + 6), 16));
                    at += 6;
                } else {
                    into.append(ESCAPED.charAt(ESCAPES.indexOf(line.charAt(at + 1))));
                    at += 2;
                }
            }
            return at + 1;
        } catch (IndexOutOfBoundsException | NumberFormatException malformed) {
            throw new Refusal("not a JSON string: " + line.substring(start));
        }
    }
}
