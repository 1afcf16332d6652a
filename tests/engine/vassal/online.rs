//! Vassal's own game server, behind a relay that can make the players' messages cross.

use std::path::Path;

use liege_rules::Lang;

use super::session::Session;
use super::{About, Engine};

const ROOM: &str = "Table";

/// A server in a network namespace that has only the loopback. Drop its players before it.
pub struct Server {
    session: Session,
    port: u16,
}

impl Server {
    #[track_caller]
    pub fn start() -> Self {
        let mut session = Session::start_server();
        let port = session.reply("start the server");
        Self { session, port }
    }

    /// Opens a module in the server's network, for a player with a password of their own.
    #[track_caller]
    pub fn open(&self, module: &Path, lang: Lang, player: &str) -> Engine {
        let mut session = Session::start(module, lang.code(), Some(&self.session));
        session.reply::<About>("open");
        let mut engine = Engine { session, lang };
        engine.identify(player, &format!("{player}-password"));
        engine
    }

    /// Connects a player and takes them to the room. The first one makes it, and brings the game.
    #[track_caller]
    pub fn enter(&self, player: &mut Engine) {
        let port = self.port.to_string();
        player.session.ask::<bool>(&["connect", &port]);
        player.session.ask::<bool>(&["room", ROOM]);
    }

    /// Brings a player to the host's room, and waits until they have its game.
    #[track_caller]
    pub fn join(&self, guest: &mut Engine, host: &mut Engine) {
        self.enter(guest);
        // Vassal asks for the game at the next list of rooms, in vain if that was sent before the
        // guest came in. A player then uses Synchronize.
        if !guest.receives_game(host) {
            guest.synchronize(host);
        }
    }

    /// Runs `steps`, in which neither player hears from the other, and then delivers what both sent.
    #[track_caller]
    pub fn crossing<T>(
        &mut self,
        [one, other]: [&mut Engine; 2],
        steps: impl FnOnce(&mut Engine, &mut Engine) -> T,
    ) -> T {
        one.exchange_with(other);
        self.session.ask::<()>(&["hold"]);
        let result = steps(one, other);
        one.exchange_with(other);
        let senders: usize = self.session.ask(&["release"]);
        assert_eq!(senders, 2, "steps cross only if both players send one");
        one.exchange_with(other);
        result
    }
}

impl Engine {
    /// Waits until each player has applied all that the other has sent, unless the relay holds it.
    #[track_caller]
    pub fn exchange_with(&mut self, other: &mut Self) {
        self.session.ask::<bool>(&["exchange"]);
        other.session.ask::<bool>(&["exchange"]);
        self.session.ask::<bool>(&["exchange"]);
    }

    /// Uses Synchronize on the other player, and waits until their game has replaced this one.
    #[track_caller]
    pub fn synchronize(&mut self, other: &mut Self) {
        self.act(&["synchronize"], &[]);
        assert!(self.receives_game(other), "the game did not arrive");
    }

    /// Waits for the answer to a request for a game, and says whether one came.
    #[track_caller]
    fn receives_game(&mut self, sender: &mut Self) -> bool {
        // The request travels one way, and then the game the other.
        self.exchange_with(sender);
        self.exchange_with(sender);
        self.about().started
    }
}
