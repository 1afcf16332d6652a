package liege.engine;

import VASSAL.chat.node.AsynchronousServerNode;
import VASSAL.chat.node.PlayerNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Vassal's own game server on the loopback, with a relay in front that can hold the players'
 * messages, so that their steps cross. It speaks the driver's protocol; the first reply is its port.
 */
public final class Relay {
    /** A line that the relay sends straight back, behind all that is on its way to that player. */
    static final String ECHO = "liege-echo";
    static final String ADDRESS = "127.0.0.1";

    /** Each player's held lines, or null while lines pass at once. */
    private static Map<Connection, List<String>> held;

    /** The server's end of one player's socket. */
    private static final class Connection extends PlayerNode {
        Connection(Socket socket, AsynchronousServerNode server) throws IOException {
            super(socket, server);
        }

        @Override
        public void handleMessage(String line) {
            receive(this, line);
        }

        void pass(String line) {
            super.handleMessage(line);
        }
    }

    private Relay() { }

    /** Serves until standard input ends. */
    public static void main(String[] args) {
        Replies.serve(() -> {
            final ServerSocket socket = new ServerSocket(0, 0, InetAddress.getByName(ADDRESS));
            // Given an address, the server would report its players there.
            final AsynchronousServerNode server = new AsynchronousServerNode(null);
            CompletableFuture.runAsync(() -> accept(socket, server));
            return request -> run(request.word(), socket.getLocalPort());
        });
    }

    private static void accept(ServerSocket socket, AsynchronousServerNode server) {
        try {
            while (true) {
                final Socket player = socket.accept();
                player.setTcpNoDelay(true);
                new Connection(player, server);
            }
        } catch (IOException closed) {
            Problems.add("exception", Problems.describe(closed));
        }
    }

    private static synchronized Object run(String command, int port) {
        switch (command) {
            case "about":
                return port;
            case "hold":
                held = held == null ? new LinkedHashMap<>() : held;
                return null;
            case "release":
                return release();
            default:
                throw Refusal.unknown("command", command, List.of("about", "hold", "release"));
        }
    }

    private static synchronized void receive(Connection from, String line) {
        if (ECHO.equals(line)) {
            from.send(ECHO);
        } else if (held == null) {
            from.pass(line);
        } else {
            held.computeIfAbsent(from, key -> new ArrayList<>()).add(line);
        }
    }

    /** Passes the held lines on, and returns how many players had sent any. */
    private static int release() {
        if (held == null) {
            throw new Refusal("the relay is not holding");
        }
        final int senders = held.size();
        held.forEach((from, lines) -> lines.forEach(from::pass));
        held = null;
        return senders;
    }
}
