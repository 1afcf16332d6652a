//! The properties that Vassal gives a piece from its place, its mat and its attachments, and those
//! that it inherits from its zone, its map and the module.

use super::PieceProperties;
use crate::expression::{self, CannotEvaluate, Filter, LookupResult};
use crate::module::Layout;
use crate::save::Scope;
use crate::traits::{Field, TraitKind, attachment, deck, mat, mat_cargo, restricted_access};
use crate::{Point, sequence};

impl<'a> PieceProperties<'a> {
    pub fn position(&self) -> (Option<&'a str>, Point) {
        let (map, at) = self.evaluation.game.store.position(self.index);
        (map.map(|it| &**it), at)
    }

    /// The layout of the piece's map, if it is on one.
    pub fn layout(&self) -> Result<Option<&'a Layout<'a>>, CannotEvaluate> {
        let layout = |map| {
            self.evaluation
                .game
                .layout(map)
                .filter(|it| it.is_complete())
        };
        self.position()
            .0
            .map(|map| layout(map).ok_or(CannotEvaluate))
            .transpose()
    }

    fn has_trait(&self, kind: TraitKind) -> bool {
        self.traits.iter().any(|each| each.kind() == kind)
    }

    /// A property that none of the piece's traits defines.
    pub(super) fn built_in_property(&self, name: &str) -> LookupResult {
        let (game, (map, at)) = (self.evaluation.game, self.position());
        let item = &game.store[self.index];
        let parent = item.parent.map(|it| &game.store[it]);
        let deck = parent.filter(|it| it.is_deck());
        let from_top =
            || parent.and_then(|it| it.children.iter().rev().position(|&it| it == self.index));
        let value = match name {
            "PieceName" | "LocalizedPieceName" => self.name(true)?,
            "LocalizedBasicName" => return self.property("BasicName"),
            "PieceId" => item.piece.gpid().into(),
            "PieceUID" => item.id().into(),
            "CurrentMap" => map.unwrap_or_default().into(),
            "CurrentX" => at.x.to_string(),
            "CurrentY" => at.y.to_string(),
            "CurrentBoard" => self
                .layout()?
                .and_then(|it| it.board_at(at))
                .map(|it| it.name.clone())
                .unwrap_or_default(),
            "CurrentZone" => self
                .layout()?
                .and_then(|it| it.zone_at(at))
                .map(|it| it.name.clone())
                .unwrap_or_default(),
            "LocationName" => match self.layout()? {
                Some(layout) => layout.location_with(at, &|name| game.global(name))?,
                None => String::new(),
            },
            "DeckName" => deck
                .map(|it| it.piece.base().get(deck::NAME).into())
                .unwrap_or_default(),
            "DeckPosition" if deck.is_none() => "0".into(),
            "DeckPosition" | "StackPos" | "StackSize" => {
                self.evaluation.survey(map)?;
                let size = || parent.map_or(1, |it| it.children.len());
                match name {
                    "StackSize" => size().to_string(),
                    _ => (from_top().unwrap_or(0) + 1).to_string(),
                }
            }
            "Selected" if self.traits.len() > 1 => "false".into(),
            "Obscured" | "Invisible" => match self.sources.own.get(&format!("{name}ToOthers")) {
                Some((level, _)) => self.is_kept_from_viewer(*level).to_string(),
                None => return self.inherited(name),
            },
            "Restricted" | "RestrictedMovement" if self.has_trait(TraitKind::RestrictedAccess) => {
                self.restriction(name)?
            }
            // Vassal's own workings, of which the first two are passwords.
            "obs;" | "hiddenBy" | "Immobile" | "IgnoreGrid" | "NoStack" | "cannotMove"
            | "visibleState" | "MatContents" | "AttachList" | "UniqueID" => {
                return Err(CannotEvaluate);
            }
            "IsCargo" if self.has_trait(TraitKind::MatCargo) => "true".into(),
            "MatID" if self.has_trait(TraitKind::Mat) => {
                format!(
                    "{}_{}",
                    self.property("MatName")?.unwrap_or_default(),
                    item.id()
                )
            }
            _ if self.sources.loop_indices.iter().any(|it| it == name) => "0".into(),
            _ => {
                return self
                    .mat_property(name)
                    .unwrap_or_else(|| self.inherited(name));
            }
        };
        Ok(Some(value))
    }

    /// Whether Restricted Access keeps the viewer from the piece, or from moving it.
    fn restriction(&self, name: &str) -> Result<String, CannotEvaluate> {
        let restriction = self
            .traits
            .iter()
            .rfind(|it| it.kind() == TraitKind::RestrictedAccess);
        let each = restriction
            .filter(|it| !it.flag(restricted_access::BY_PLAYER))
            .ok_or(CannotEvaluate)?;
        let applies = name == "Restricted" || each.flag(restricted_access::RESTRICT_MOVEMENT);
        let is_owner = each
            .list(restricted_access::SIDES)
            .iter()
            .any(|it| it == self.evaluation.view.side());
        let has_sides = !self
            .evaluation
            .game
            .module
            .ok_or(CannotEvaluate)?
            .sides()
            .is_empty();
        Ok((applies && has_sides && !is_owner).to_string())
    }

    /// The pieces whose ids a trait lists after their count, and that are on some map.
    fn listed(&self, level: usize, count: Field, ids: Field) -> Vec<usize> {
        let (store, each) = (&self.evaluation.game.store, &self.traits[level]);
        let (count, ids) = (usize::try_from(each.int(count)).unwrap_or(0), each.get(ids));
        let found = sequence::split(&ids, ';')
            .take(count)
            .filter_map(|id| store.find(&id));
        found.filter(|&it| store.position(it).0.is_some()).collect()
    }

    /// The pieces of the Attachment with this index among the traits.
    pub fn attached(&self, level: usize) -> Result<Vec<usize>, CannotEvaluate> {
        self.evaluation.look_at_pieces()?;
        Ok(self.listed(level, attachment::COUNT, attachment::PIECES))
    }

    /// A property that an Attachment outside the trait at `level` gives: `Leader_Rank` is the `Rank`
    /// of the first piece attached as `Leader`.
    pub(super) fn attached_property(&self, name: &str, level: usize) -> LookupResult {
        for (level, attachment) in self.sources.attachments.iter().filter(|it| it.0 > level) {
            let suffix = name
                .strip_prefix(attachment)
                .and_then(|it| it.strip_prefix('_'));
            if name == "AttachName" {
                return Ok(Some(attachment.clone()));
            } else if name == "AttachCount" || suffix == Some("AttachCount") {
                return Ok(Some(self.attached(*level)?.len().to_string()));
            } else if let Some(suffix) =
                suffix.filter(|it| !it.is_empty() && !attachment.is_empty())
                && let Some(&first) = self.attached(*level)?.first()
                && let Some(value) = self.evaluation.other_piece(first)?.property(suffix)?
            {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// The mat that the piece lies on.
    pub fn mat(&self) -> Option<usize> {
        let cargo = self
            .traits
            .iter()
            .rfind(|it| it.kind() == TraitKind::MatCargo)?;
        self.evaluation.game.store.find(&cargo.get(mat_cargo::MAT))
    }

    /// The pieces on this one, if it is a mat.
    pub fn cargo(&self) -> Option<Vec<usize>> {
        let level = self
            .traits
            .iter()
            .rposition(|it| it.kind() == TraitKind::Mat)?;
        Some(self.listed(level, mat::COUNT, mat::PIECES))
    }

    /// A property such as `CurrentMatZone`, unless the piece is on no mat.
    fn mat_property(&self, name: &str) -> Option<LookupResult> {
        let wanted = match name.strip_prefix("CurrentMat")? {
            "" => "MatName",
            "ID" => "MatID",
            "X" | "OffsetX" => "CurrentX",
            "Y" | "OffsetY" => "CurrentY",
            "Zone" => "CurrentZone",
            "Board" => "CurrentBoard",
            "Map" => "CurrentMap",
            same @ ("BasicName" | "PieceName" | "LocationName") => same,
            other if other.len() == 5 && other.starts_with("Prop") => name,
            _ => return None,
        };
        let mat = self.evaluation.other_piece(self.mat()?);
        Some(mat.and_then(|mat| {
            let (there, here) = (mat.position().1, self.position().1);
            match name {
                "CurrentMatOffsetX" => Ok(there.x.wrapping_sub(here.x).to_string()),
                "CurrentMatOffsetY" => Ok(there.y.wrapping_sub(here.y).to_string()),
                // Two mats may each be the other's cargo.
                _ => self
                    .evaluation
                    .nested(|| Ok(mat.property(wanted)?.unwrap_or_default())),
            }
            .map(Some)
        }))
    }

    fn inherited(&self, name: &str) -> LookupResult {
        let (map, at) = self.position();
        let zone = map.and_then(|map| self.evaluation.game.layout(map)?.zone_at(at));
        match self.scoped_property(name, map, zone.map(|it| &*it.name))? {
            None if self.sources.has_custom_trait => Err(CannotEvaluate),
            value => Ok(value),
        }
    }

    /// A property of a zone, or else of its map, or else of the module.
    pub fn scoped_property(
        &self,
        name: &str,
        map: Option<&str>,
        zone: Option<&str>,
    ) -> LookupResult {
        let (game, view) = (self.evaluation.game, self.evaluation.view);
        if let Some(map) = map {
            let zone = zone.map(|zone| Scope::Zone {
                map: map.into(),
                zone: zone.into(),
            });
            let mut scopes = zone.into_iter().chain([Scope::Map(map.into())]);
            if let Some(value) = scopes.find_map(|scope| game.properties.get(&scope)?.get(name)) {
                self.evaluation.look_at_property(name)?;
                return game
                    .can_see_map(map, view)
                    .then(|| Some(value.clone()))
                    .ok_or(CannotEvaluate);
            }
            if name == "CurrentMap" {
                return Ok(Some(map.into()));
            }
            if let Some(count) = self.deck_count(name, map)? {
                return Ok(Some(count.to_string()));
            }
        }
        if matches!(name, "PlayerSide" | "playerSide")
            && game.module.is_some_and(|it| !it.sides().is_empty())
        {
            return Ok(Some(view.side().into()));
        }
        if game.is_changeable(name) {
            self.evaluation.look_at_property(name)?;
        }
        game.global(name)
    }

    /// A count that a deck keeps on its map: `Events_numPieces`, or one that the module names.
    fn deck_count(&self, name: &str, map: &str) -> Result<Option<usize>, CannotEvaluate> {
        let game = self.evaluation.game;
        let counter = |deck: &str| name.strip_prefix(deck)?.strip_prefix('_');
        let mut piles = game.map(map).into_iter().flat_map(|it| &it.decks);
        if !piles.any(|pile| counter(&pile.name).is_some()) {
            return Ok(None);
        }
        for index in game
            .store
            .lying_on(map)
            .filter(|&it| game.store[it].is_deck())
        {
            let (deck, cards) = (game.store[index].piece.base(), &game.store[index].children);
            let Some(counter) = counter(&deck.get(deck::NAME)) else {
                continue;
            };
            let counts = deck.list(deck::COUNT_EXPRESSIONS);
            let mut counts = counts.iter().filter_map(|it| it.split_once(':'));
            let test =
                counts.find(|(name, _)| name.trim_end() == counter && deck.flag(deck::COUNTING));
            if test.is_none() && counter != "numPieces" {
                continue;
            }
            self.evaluation.look_at_pieces()?;
            if !game.can_see_map(map, self.evaluation.view) {
                return Err(CannotEvaluate);
            }
            let Some((_, test)) = test else {
                return Ok(Some(cards.len()));
            };
            let mut count = 0;
            for &card in cards {
                let card = self.evaluation.other_piece(card)?;
                let value_of = |name: &str| card.property(name);
                let result = self
                    .evaluation
                    .nested(|| expression::evaluate_in(&card, test.trim_start(), &value_of))?;
                count += usize::from(match result.parse() {
                    Ok(passes) => passes,
                    Err(_) => Filter::parse(&result)?.accepts(&card, &value_of)?,
                });
            }
            return Ok(Some(count));
        }
        Ok(None)
    }
}
