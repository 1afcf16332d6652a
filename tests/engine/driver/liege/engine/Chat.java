package liege.engine;

import VASSAL.build.GameModule;
import java.util.List;
import java.util.stream.Collectors;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;

/** The chat as a player reads it, after Vassal has rendered its HTML. */
final class Chat {
    private static int read;

    private Chat() { }

    static List<String> unread() throws BadLocationException {
        final Document chat = Members.get(GameModule.getGameModule().getChatter(), "doc", Document.class);
        final String text = chat.getText(read, chat.getLength() - read);
        read = chat.getLength();
        return text.lines().map(String::strip).filter(line -> !line.isEmpty()).collect(Collectors.toList());
    }
}
