//! The toolbar and the menu bar.

use std::fs;

use liege_rules::{Dice, SIDES, say, side_fields};

use super::Tour;
use crate::source::name_or;
use crate::vassal::{MenuEntry, Window};

impl Tour<'_> {
    pub fn join(&mut self) {
        let module = self.module;
        let name = &module.table("sides").rows[module.first_side()].name;
        // Vassal 3.6 cannot translate its list of sides.
        let offered = if self.is_old() {
            module.stored(name)
        } else {
            self.shown(name)
        };
        let free = self.engine.free_sides();
        assert!(free.iter().any(|side| side == offered), "{free:?}");
        module.take_side(&mut self.engine, module.first_side());
    }

    /// Advances the turn tracker until its outermost level changes, then goes one step back.
    pub fn turn_tracker(&mut self) {
        let module = self.module;
        let levels = &module.source.turn;
        let Some(slowest) = levels.first() else {
            return;
        };
        // Each level's steps, as the player reads them. Two of the outermost level are enough.
        let mut turns = vec![Vec::new()];
        for level in levels {
            let name = name_or(&level.name, &level.id, self.lang);
            let steps: Vec<_> = match (&level.steps, level.from.unwrap_or(1)) {
                (Some(table), _) => module
                    .table(table)
                    .rows
                    .values()
                    .map(|row| self.shown(&row.name).to_owned())
                    .collect(),
                (None, from) => vec![format!("{name} {from}"), format!("{name} {}", from + 1)],
            };
            let longer = turns.iter().flat_map(|turn| {
                steps
                    .iter()
                    .map(|step| [&turn[..], std::slice::from_ref(step)].concat())
            });
            turns = longer.collect();
        }
        let turned = turns
            .iter()
            .position(|turn| turn[0] != turns[0][0])
            .expect("a second turn");

        let start = self.engine.global(&slowest.id);
        let [next, back] = ["TurnTracker.next_turn", "TurnTracker.prev_turn"]
            .map(|key| self.engine.vassal_text(key));
        self.engine.chat();
        for turn in &turns[1..=turned] {
            self.engine.press_starting(&next);
            self.expect_turn(turn);
        }
        assert_ne!(self.engine.global(&slowest.id), start);
        self.engine.press_starting(&back);
        self.expect_turn(&turns[turned - 1]);
        assert_eq!(self.engine.global(&slowest.id), start);
    }

    /// Checks the report of a turn that was set by hand, which a game with done marks warns of.
    fn expect_turn(&mut self, turn: &[String]) {
        let mut lines = self.engine.chat();
        if side_fields::is_one(&self.module.data, SIDES, side_fields::DONE) {
            let warning = say!("Undo it, and press Done.", "Deshazlo y pulsa Listo.");
            self.expect_only_report(vec![lines.remove(0)], &[warning.get(self.lang)]);
        }
        self.expect_only_report(lines, &[&turn.join(" · ")]);
    }

    pub fn dice(&mut self) {
        for (id, button) in &self.module.source.dice {
            let name = name_or(&button.name, id, self.lang);
            let dice = button.roll.expect("the tour throws only numbered dice");
            for faces in rolls(dice) {
                let mut next = faces.iter().copied();
                let total = dice.total(|| next.next().expect("enough faces"));
                let path = self.on_toolbar(name);
                self.engine
                    .roll(&Vec::from_iter(path.iter().map(String::as_str)), &faces);
                let report = self.expect_report(&[name]);
                let figures = report.split_once(name).map_or("", |(_, figures)| figures);
                let numbers = figures
                    .split([' ', ','])
                    .filter_map(|word| word.parse().ok());
                let numbers: Vec<i64> = numbers.collect();
                assert_eq!(numbers.last(), Some(&total), "{faces:?}: {report}");
                // Vassal shows only the dice that are kept, lowest first.
                let faces = dice.keep().map_or(faces.clone(), |keep| {
                    let [mut kept, _] = keep.split(&faces);
                    kept.sort_unstable();
                    kept
                });
                let faces: Vec<_> = faces.into_iter().map(i64::from).collect();
                assert!(numbers.starts_with(&faces), "{faces:?}: {report}");
            }
        }
    }

    pub fn zoom(&mut self) {
        let [out, back] =
            ["Zoomer.zoom_out", "Zoomer.zoom_in"].map(|key| self.engine.vassal_text(key));
        let start = self.engine.maps()[0].zoom;
        self.engine.press_starting(&out);
        assert!(self.engine.maps()[0].zoom < start);
        self.engine.press_starting(&back);
        assert_eq!(self.engine.maps()[0].zoom, start);
    }

    /// Each public map but the main one opens from its button.
    pub fn other_maps(&mut self) {
        let maps = self.module.data.maps.iter();
        let windows = maps.filter(|(_, map)| map.instead_of.is_none());
        for (index, (id, map)) in windows.enumerate().skip(1) {
            if !map.private_to.is_empty() {
                continue;
            }
            assert!(!self.engine.maps()[index].showing);
            self.engine.press(&["toolbar", map.name.get(self.lang)]);
            assert!(self.engine.maps()[index].showing);
            self.screenshot(id);
            self.engine.press(&["toolbar", map.name.get(self.lang)]);
        }
    }

    pub fn charts(&mut self) {
        let charts = &self.module.source.charts;
        if charts.is_empty() {
            return;
        }
        let button = say!("Charts", "Tablas");
        let window = self.open(&["toolbar", button.get(self.lang)]);
        for (id, tab) in charts {
            let name = name_or(&tab.name, id, self.lang);
            assert!(window.says(name), "no tab {name:?}: {window:?}");
        }
        // Vassal 3.6 forgets the tabs' translations as soon as one is opened.
        let (own, is_old) = (self.module.source.languages[0], self.is_old());
        // Vassal loads a chart only when its tab is opened.
        for (id, tab) in charts {
            let [name, stored] = [self.lang, own].map(|lang| name_or(&tab.name, id, lang));
            let at = self.engine.find(name, |widget| {
                widget.class == "JTabbedPane"
                    && (widget.text == name || is_old && widget.text == stored)
            });
            self.engine.click(at, 1);
        }
        self.screenshot("charts");
        self.engine.close_window(&window);
    }

    pub fn help(&mut self) {
        let menu = self.engine.vassal_text("General.help");
        for (id, page) in &self.module.source.help {
            let window = self.open(&["menus", &menu, name_or(&page.name, id, self.lang)]);
            let file = self.module.folder.join(page.file.get(self.lang));
            let markdown = fs::read_to_string(file).expect("a help page");
            let headings = markdown.lines().filter(|line| line.starts_with('#'));
            let headings: Vec<_> = headings
                .map(|line| line.trim_start_matches(['#', ' ']))
                .collect();
            assert!(!headings.is_empty(), "`{id}` has no heading to look for");
            // Swing loads a page in the background.
            self.engine.wait_for(&format!("{headings:?}"), |engine| {
                let shown = engine
                    .windows()
                    .into_iter()
                    .find(|shown| shown.title == window.title)?;
                headings
                    .iter()
                    .all(|heading| shown.says(heading))
                    .then_some(())
            });
            self.screenshot(&format!("help-{id}"));
            self.engine.close_window(&window);
        }
    }

    pub fn inventory(&mut self) {
        let button = say!("Inventory", "Inventario");
        let path = self.on_toolbar(button.get(self.lang));
        let window = self.open(&Vec::from_iter(path.iter().map(String::as_str)));
        assert!(
            window.title.contains(button.get(self.lang)),
            "{}",
            window.title
        );
        self.engine.expand_trees();
        let rows = self
            .engine
            .windows()
            .into_iter()
            .filter(|shown| shown.title == window.title);
        let rows: Vec<_> = rows
            .flat_map(|window| window.widgets)
            .map(|widget| widget.text.trim().to_owned())
            .collect();
        for piece in self.engine.pieces() {
            let place = self
                .engine
                .locate(&piece.spot())
                .shown
                .expect("a named place");
            assert!(
                rows.contains(&piece.shown),
                "no {:?} in {rows:?}",
                piece.shown
            );
            assert!(rows.contains(&place), "no {place:?} in {rows:?}");
        }
        self.screenshot("inventory");
        self.engine.close_window(&window);
    }

    pub fn palette_window(&mut self) {
        let button = say!("Pieces", "Fichas");
        // Vassal 3.6 cannot translate the palette's lists, open or drop-down.
        let is_old = self.is_old();
        let texts = |windows: Vec<Window>| {
            windows
                .into_iter()
                .flat_map(|window| window.widgets)
                .filter(move |widget| !(is_old && matches!(&*widget.class, "JComboBox" | "JList")))
                .map(|widget| widget.text)
        };
        let before: Vec<_> = texts(self.engine.windows()).collect();
        self.engine.press(&["toolbar", button.get(self.lang)]);
        let shown: Vec<_> = texts(self.engine.windows())
            .filter(|text| !before.contains(text))
            .collect();
        assert!(!shown.is_empty(), "the palette does not open");
        self.read.extend(shown);
        self.screenshot("palette");
    }

    /// Notes the toolbar's labels, which must all be translated.
    pub fn read_toolbar(&mut self) {
        let bars = self
            .engine
            .controls()
            .into_iter()
            .filter(|bar| bar.label != "menus");
        for button in bars.flat_map(|bar| bar.entries) {
            self.read.insert(button.label);
            self.read
                .extend(button.entries.into_iter().map(|it| it.label));
        }
    }

    /// The path of a button of the toolbar, which a compact one may have in a menu.
    #[track_caller]
    fn on_toolbar(&mut self, label: &str) -> Vec<String> {
        let controls = self.engine.controls();
        let mut paths = MenuEntry::paths(&controls).into_iter();
        let path = paths.find(|path| path[0] == "toolbar" && path.last() == Some(&label));
        let path = path.unwrap_or_else(|| panic!("no {label:?} on the toolbar"));
        path.into_iter().map(str::to_owned).collect()
    }

    fn is_old(&mut self) -> bool {
        self.engine.about().vassal.starts_with("3.6.")
    }

    /// Presses a control, and returns the one window that it opens.
    #[track_caller]
    fn open(&mut self, path: &[&str]) -> Window {
        let before: Vec<_> = self
            .engine
            .windows()
            .into_iter()
            .map(|window| window.title)
            .collect();
        self.engine.press(path);
        let mut opened = self.engine.windows();
        opened.retain(|window| !before.contains(&window.title));
        assert_eq!(opened.len(), 1, "windows opened by {path:?}");
        opened.remove(0)
    }
}

/// Sequences of faces that together cover every way in which these dice can roll.
fn rolls(dice: Dice) -> Vec<Vec<u32>> {
    let top = dice.sides();
    match dice.open_faces() {
        None if dice.keep().is_some() => {
            vec![(0..dice.count()).map(|nth| top - nth % top).collect()]
        }
        None => [1, top]
            .map(|face| vec![face; dice.count() as usize])
            .into(),
        Some(ends) => vec![
            vec![ends + 1],
            vec![top - ends],
            vec![top - ends + 1, 1],
            vec![top, top, ends],
            vec![ends, ends + 1],
            vec![1, top, 1],
        ],
    }
}
