//! Notes that tell players when a finding depends on an interpretation or a provisional value, so that
//! they know what they may dispute.

use liege_rules::{Finding, Text, say};

use super::catalog::TableValue;

/// An interpretation that Liege chose where the rulebook is ambiguous. The module's help lists them
/// all.
#[derive(Clone, Copy, Debug)]
pub enum Interpretation {
    OneOfEachWork,
    BuildersAreLocals,
    LeastExperience,
    EitherRefuses,
    WhomLeadersLead,
    NorseLeadDwarves,
    BreedsAreExclusive,
    WizardsNeedBoth,
}

impl Interpretation {
    fn wording(self) -> Text {
        match self {
            Self::OneOfEachWork => say!(
                "a county holds one of each work",
                "un condado admite una obra de cada tipo"
            ),
            Self::BuildersAreLocals => say!(
                "the county's culture sets the pace of works",
                "la cultura del condado marca el ritmo de las obras"
            ),
            Self::LeastExperience => say!(
                "a new unit has the least XP of its level",
                "una unidad nueva tiene los PE mínimos de su nivel"
            ),
            Self::EitherRefuses => say!(
                "it is enough that one culture refuses",
                "basta con que se niegue una de las dos culturas"
            ),
            Self::WhomLeadersLead => say!(
                "a leader leads the units in their hex or, if alone, any of their side",
                "un líder manda las unidades de su hexágono o, si está solo, cualquiera de su bando"
            ),
            Self::NorseLeadDwarves => say!(
                "the players judge the occasion",
                "los jugadores deciden si es la ocasión"
            ),
            Self::BreedsAreExclusive => say!(
                "other players cannot recruit them",
                "los demás jugadores no pueden reclutarlos"
            ),
            Self::WizardsNeedBoth => say!(
                "a wizard's culture must both fight beside the player's and accept its leaders",
                "la cultura del hechicero debe luchar junto a la del jugador y además aceptar a sus líderes"
            ),
        }
    }
}

/// Adds such notes to a finding's message.
pub trait Caveats {
    /// Says that the finding depends on this interpretation.
    fn by_interpretation(self, reading: Interpretation) -> Self;

    /// Names the tables of any of these values that are provisional.
    fn by_values<'a>(self, values: impl IntoIterator<Item = &'a TableValue>) -> Self;
}

impl Caveats for Finding {
    fn by_interpretation(mut self, reading: Interpretation) -> Self {
        self.message = say!(
            "{message} (our reading: {reading})",
            "{message} (interpretación nuestra: {reading})",
            message = self.message,
            reading = reading.wording(),
        );
        self
    }

    fn by_values<'a>(mut self, values: impl IntoIterator<Item = &'a TableValue>) -> Self {
        let tables: indexmap::IndexSet<_> = values
            .into_iter()
            .filter_map(|table_value| table_value.provisional_in.as_ref())
            .collect();
        if !tables.is_empty() {
            self.message = say!(
                "{message} (provisional figure: {tables})",
                "{message} (cifra provisional: {tables})",
                message = self.message,
                tables = super::wording::all_of(tables.iter().copied()),
            );
        }
        self
    }
}
