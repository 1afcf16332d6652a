package liege.engine;

import VASSAL.build.GameModule;
import VASSAL.chat.ChatServerConnection;
import VASSAL.chat.HybridClient;
import VASSAL.chat.Player;
import VASSAL.chat.node.NodeClient;
import VASSAL.chat.node.NodeClientFactory;
import VASSAL.chat.node.NodeRoom;
import VASSAL.chat.node.PrivateNodeClientFactory;
import VASSAL.chat.ui.SynchAction;
import java.util.Arrays;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import javax.swing.JTextField;

/** Playing online, on the server that {@link Relay} runs. */
final class Online {
    private static final int POLLS_BETWEEN_REMINDERS = 150;
    private static NodeClient client;
    private static volatile CompletableFuture<Void> echoed = new CompletableFuture<>();

    private Online() { }

    /** Connects, and waits for the list of rooms. */
    static boolean connect(String port) throws Exception {
        final Properties server = new Properties();
        server.setProperty(NodeClientFactory.NODE_HOST, Relay.ADDRESS);
        server.setProperty(NodeClientFactory.NODE_PORT, port);
        final boolean connected = EventThread.call(() -> {
            client = (NodeClient) new PrivateNodeClientFactory().buildServer(server);
            client.addPropertyChangeListener(ChatServerConnection.INCOMING_MSG, message -> {
                if (Relay.ECHO.equals(message.getNewValue())) {
                    echoed.complete(null);
                }
            });
            ((HybridClient) GameModule.getGameModule().getServer()).setDelegate(client);
            // Never through the module's own connection, which would dial the server in the preferences.
            client.setConnected(true);
            return client.isConnected();
        });
        if (!connected) {
            throw new Refusal("no server answers on the port " + port);
        }
        awaitRooms(() -> true);
        return true;
    }

    /** Types a name into New Room, which makes the room, or joins it and asks for its game. */
    static boolean enter(String room) throws Exception {
        EventThread.call(() -> {
            connected();
            final JTextField name = GameModule.getGameModule().getServerControls().getNewRoom();
            name.setText(room);
            name.postActionEvent();
            return null;
        });
        awaitRooms(() -> room.equals(client.getRoom().getName()));
        return true;
    }

    /** Closes the game unsaved, and asks the other player in the room for theirs. */
    static void synchronize() {
        final Player other = connected().getRoom().getPlayerList().stream()
            .filter(player -> !player.equals(client.getUserInfo()))
            .findFirst()
            .orElseThrow(() -> new Refusal("nobody else is in the room"));
        Games.close();
        // Vassal would otherwise make the player wait 15 seconds between two requests.
        SynchAction.clearSynchRoom();
        new SynchAction(other, client).actionPerformed(null);
    }

    /** Waits until the relay has all that was sent, and all that it has sent here has taken effect. */
    static boolean exchange() throws Exception {
        echoed = new CompletableFuture<>();
        connected().send(Relay.ECHO);
        EventThread.await(echoed);
        EventThread.drain();
        return true;
    }

    /**
     * Waits for a list of rooms that meets a condition. The server can miss a change that comes while
     * it sends a list, so the player's details are sent again now and then, which brings a new one.
     */
    private static void awaitRooms(BooleanSupplier condition) throws Exception {
        final AtomicInteger polls = new AtomicInteger();
        EventThread.until(() -> {
            if (knowsRooms() && condition.getAsBoolean()) {
                return true;
            }
            if (polls.incrementAndGet() % POLLS_BETWEEN_REMINDERS == 0) {
                connected().setUserInfo(client.getUserInfo());
            }
            return false;
        });
    }

    /** Whether the server has described its rooms. Until it has, Vassal takes them to be locked. */
    private static boolean knowsRooms() {
        return client.getRoom() != null
            && Arrays.stream(client.getAvailableRooms()).noneMatch(room -> ((NodeRoom) room).isLocked());
    }

    private static NodeClient connected() {
        if (client == null || !client.isConnected()) {
            throw new Refusal("not connected to a server");
        }
        return client;
    }
}
