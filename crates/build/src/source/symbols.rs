//! The symbols that the built-in counters draw, as tables that a sheet's column can choose from.

use liege_rules::{Row, Table, Text, say};

pub const NATO: &str = "nato-symbols";
pub const ECHELONS: &str = "nato-echelons";
pub const MEDIEVAL: &str = "medieval-symbols";
pub const TABLES: [&str; 3] = [NATO, ECHELONS, MEDIEVAL];

/// Each row's id, and its name in English and Spanish.
type Rows = &'static [(&'static str, &'static str, &'static str)];

#[rustfmt::skip]
const NATO_ROWS: Rows = &[
    ("infantry", "Infantry", "Infantería"),
    ("motorized", "Motorized infantry", "Infantería motorizada"),
    ("mechanized", "Mechanized infantry", "Infantería mecanizada"),
    ("armor", "Armor", "Carros"),
    ("cavalry", "Cavalry", "Caballería"),
    ("armored-cavalry", "Armored cavalry", "Caballería acorazada"),
    ("artillery", "Artillery", "Artillería"),
    ("self-propelled", "Self-propelled artillery", "Artillería autopropulsada"),
    ("rockets", "Rocket artillery", "Artillería de cohetes"),
    ("mortars", "Mortars", "Morteros"),
    ("anti-tank", "Anti-tank", "Contracarro"),
    ("anti-air", "Air defense", "Antiaérea"),
    ("airborne", "Airborne infantry", "Paracaidistas"),
    ("mountain", "Mountain infantry", "Infantería de montaña"),
    ("marines", "Marines", "Infantería de marina"),
    ("engineers", "Engineers", "Ingenieros"),
    ("signals", "Signals", "Transmisiones"),
    ("medical", "Medical", "Sanidad"),
    ("supply", "Supply", "Abastecimiento"),
    ("transport", "Transport", "Transporte"),
    ("headquarters", "Headquarters", "Cuartel general"),
    ("helicopters", "Helicopters", "Helicópteros"),
    ("aircraft", "Aircraft", "Aviación"),
    ("naval", "Naval", "Naval"),
];

#[rustfmt::skip]
const ECHELON_ROWS: Rows = &[
    ("team", "Team", "Escuadra"),
    ("squad", "Squad", "Pelotón"),
    ("section", "Section", "Grupo"),
    ("platoon", "Platoon", "Sección"),
    ("company", "Company", "Compañía"),
    ("battalion", "Battalion", "Batallón"),
    ("regiment", "Regiment", "Regimiento"),
    ("brigade", "Brigade", "Brigada"),
    ("division", "Division", "División"),
    ("corps", "Corps", "Cuerpo de ejército"),
    ("army", "Army", "Ejército"),
    ("army-group", "Army group", "Grupo de ejércitos"),
];

#[rustfmt::skip]
const MEDIEVAL_ROWS: Rows = &[
    ("infantry", "Infantry", "Infantería"),
    ("men-at-arms", "Men-at-arms", "Hombres de armas"),
    ("spearmen", "Spearmen", "Lanceros"),
    ("pikemen", "Pikemen", "Piqueros"),
    ("axemen", "Axemen", "Hacheros"),
    ("militia", "Militia", "Milicia"),
    ("archers", "Archers", "Arqueros"),
    ("crossbowmen", "Crossbowmen", "Ballesteros"),
    ("cavalry", "Cavalry", "Caballería"),
    ("knights", "Knights", "Caballeros"),
    ("leader", "Leader", "Caudillo"),
    ("king", "King", "Rey"),
    ("castle", "Castle", "Castillo"),
    ("catapult", "Catapult", "Catapulta"),
    ("cannon", "Cannon", "Cañón"),
    ("baggage", "Baggage", "Bagaje"),
    ("ship", "Ship", "Nave"),
];

/// Builds one of [`TABLES`].
pub fn table(id: &str) -> Table {
    let (name, rows) = match id {
        NATO => (say!("Symbols", "Símbolos"), NATO_ROWS),
        ECHELONS => (say!("Echelons", "Escalones"), ECHELON_ROWS),
        _ => (say!("Symbols", "Símbolos"), MEDIEVAL_ROWS),
    };
    named_rows(
        name,
        rows.iter()
            .map(|&(id, en, es)| (id.to_owned(), Text::new(en, es))),
    )
}

/// Builds a table whose rows have names and no fields.
pub fn named_rows(name: Text, rows: impl IntoIterator<Item = (String, Text)>) -> Table {
    let mut table = Table::default();
    table.name = name;
    for (id, name) in rows {
        let mut row = Row::default();
        row.name = name;
        table.rows.insert(id, row);
    }
    table
}
