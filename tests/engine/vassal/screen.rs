//! What a player sees, and the real mouse and keyboard.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::replies::Widget;
use super::{Engine, Spot, Window};

const PATIENCE: Duration = Duration::from_secs(60);

impl Engine {
    #[track_caller]
    pub fn windows(&mut self) -> Vec<Window> {
        self.session.ask(&["windows"])
    }

    #[track_caller]
    pub fn close_window(&mut self, window: &Window) {
        self.act(&["close", &window.title], &[]);
    }

    /// Turns repainting on or off. Long runs of steps are much quicker without it.
    #[track_caller]
    pub fn set_repainting(&mut self, on: bool) {
        self.act(&["repaint", if on { "on" } else { "off" }], &[]);
    }

    /// Opens every branch of the trees on the screen, such as the inventory's.
    #[track_caller]
    pub fn expand_trees(&mut self) {
        self.act(&["expand"], &[]);
    }

    /// Shows the wizard as on Vassal's first run. Needs an installed Vassal.
    #[track_caller]
    pub fn show_wizard(&mut self) {
        self.act(&["wizard"], &[]);
    }

    /// Polls `look` until it returns a value, because real input takes effect asynchronously.
    #[track_caller]
    pub fn wait_for<T>(&mut self, what: &str, mut look: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(found) = look(self) {
                return found;
            }
            thread::sleep(Duration::from_millis(100));
        }
        self.screenshot("gave-up");
        panic!("gave up waiting for {what}: see gave-up.png among the screenshots");
    }

    /// Waits for the first enabled widget that passes the test, and returns its place on the screen.
    #[track_caller]
    pub fn find(&mut self, what: &str, test: impl Fn(&Widget) -> bool) -> (i32, i32) {
        self.wait_for(what, |engine| {
            let mut widgets = engine
                .windows()
                .into_iter()
                .rev()
                .flat_map(|window| window.widgets);
            widgets
                .find(|widget| widget.enabled && test(widget))
                .map(|widget| widget.at)
        })
    }

    /// Clicks the button, tab or menu entry that says this, with the real mouse.
    #[track_caller]
    pub fn click_on(&mut self, label: &str) {
        let at = self.find(label, |widget| widget.text == label);
        self.click(at, 1);
    }

    #[track_caller]
    pub fn click(&mut self, (x, y): (i32, i32), button: u8) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.2 click {button}"));
    }

    /// Drags with the left button, in stages, because Java starts a drag only once the mouse has moved.
    #[track_caller]
    pub fn drag_mouse(&mut self, from: (i32, i32), to: (i32, i32)) {
        const STAGES: i32 = 8;
        self.xdotool(&format!(
            "mousemove {} {} sleep 0.3 mousedown 1",
            from.0, from.1
        ));
        for stage in 1..=STAGES {
            let x = from.0 + (to.0 - from.0) * stage / STAGES;
            let y = from.1 + (to.1 - from.1) * stage / STAGES;
            self.xdotool(&format!("sleep 0.1 mousemove {x} {y}"));
        }
        self.xdotool("sleep 0.3 mouseup 1");
    }

    /// The names of the pieces that the map's stack viewer is showing.
    #[track_caller]
    pub fn inspected(&mut self, map: &str) -> Vec<String> {
        self.session.ask(&["inspected", map])
    }

    /// Scrolls a spot into view, and returns its place on the screen.
    #[track_caller]
    pub fn centre(&mut self, spot: &Spot) -> (i32, i32) {
        self.ask_at(&["centre"], spot)
    }

    #[track_caller]
    pub fn on_screen(&mut self, spot: &Spot) -> (i32, i32) {
        self.ask_at(&["on-screen"], spot)
    }

    #[track_caller]
    pub fn xdotool(&mut self, script: &str) {
        let words: Vec<&str> = ["xdotool"].into_iter().chain(script.split(' ')).collect();
        self.session.ask::<bool>(&words);
    }

    /// Saves the screen as `target/tmp/screenshots/VASSAL-VERSION/NAME.png`.
    #[track_caller]
    pub fn screenshot(&mut self, name: &str) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("screenshots")
            .join(self.about().vassal);
        fs::create_dir_all(&folder).expect("a folder for screenshots");
        let file = folder.join(format!("{name}.png"));
        self.session
            .ask::<String>(&["screenshot", &file.to_string_lossy()]);
    }
}
