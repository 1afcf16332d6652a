//! Moving about the maps.

use super::Tour;

impl Tour<'_> {
    /// Takes one piece through every place of every map.
    pub fn moves(&mut self) {
        let module = self.module;
        let mut pieces = self.engine.pieces().into_iter();
        let movable =
            pieces.find(|piece| module.source.kinds[piece.get("kind")].movable != Some(false));
        let mut piece = movable.expect("a piece that moves");
        let properties = module.properties_of(&piece);

        let places = module.place_ids();
        let places: Vec<_> = places
            .iter()
            .map(|(map, id)| module.place(id, Some(map)))
            .collect();
        let mut from = places.last().expect("a place");
        let start = module.spot(&mut self.engine, from);
        piece = self.engine.drag(&piece, &start);
        self.engine.chat();
        for to in &places {
            let spot = module.spot(&mut self.engine, to);
            piece = self.engine.drag(&piece, &spot);
            assert_eq!(piece.map.as_ref(), Some(&to.map));
            assert_eq!(piece.location.as_deref(), Some(module.stored(&to.name)));
            // Where some maps are private, a move between maps names only the map that was left.
            let mut maps = module.data.maps.values();
            let is_discreet =
                from.map != to.map && maps.clone().any(|map| !map.private_to.is_empty());
            let left = maps.find(|map| is_discreet && module.stored(&map.name) == from.map);
            let left = left.map_or(&from.name, |map| &map.name);
            let lines = self.chat_after_drop(piece.get("kind"));
            if places.len() > 1 {
                self.expect_only_report(
                    lines,
                    &[&piece.shown, self.shown(left), self.shown(&to.name)],
                );
            } else {
                assert_eq!(lines, [""; 0], "a bare table is one place");
            }
            from = to;
        }
        assert_eq!(
            module.properties_of(&piece),
            properties,
            "moving changes no value"
        );
    }
}
