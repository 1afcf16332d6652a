package liege.engine;

import java.io.File;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The words of one line, read from the left. A word is bare, or quoted as a JSON string. */
final class Request {
    private final Deque<String> words = new ArrayDeque<>();

    private Request() { }

    static Request parse(String line) {
        final Request request = new Request();
        int at = 0;
        while (at < line.length()) {
            if (line.charAt(at) == ' ') {
                at++;
            } else if (line.charAt(at) == '"') {
                final StringBuilder word = new StringBuilder();
                at = Json.readString(line, at, word);
                request.words.add(word.toString());
            } else {
                final int end = (line + ' ').indexOf(' ', at);
                request.words.add(line.substring(at, end));
                at = end;
            }
        }
        return request;
    }

    String word() {
        if (words.isEmpty()) {
            throw new Refusal("the command needs another argument");
        }
        return words.remove();
    }

    File file() {
        return new File(word()).getAbsoluteFile();
    }

    List<String> rest() {
        final List<String> rest = new ArrayList<>(words);
        words.clear();
        return rest;
    }
}
