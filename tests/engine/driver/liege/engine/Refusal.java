package liege.engine;

import java.util.Collection;

/** A command that could not be carried out. The session goes on. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refusal(String message) {
        super(message);
    }

    static Refusal unknown(String what, String name, Collection<String> known) {
        return new Refusal("no " + what + " `" + name + "` among " + known);
    }
}
