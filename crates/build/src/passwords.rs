//! Keeps players' passwords out of a module's folder, and reports what that changed.

use std::collections::BTreeMap;

use liege_reader::{ErrorCode, MANIFEST};
use liege_rules::{Finding, Severity, Text, say};
use liege_vassal::module::Module;
use liege_vassal::save::Anonymizer;
use liege_vassal::{Error, editor};
use rayon::prelude::*;

/// The result of replacing the passwords in a module.
pub struct Passwords {
    anonymizer: Anonymizer,
    /// The new bytes of each entry that had a password.
    pub rewritten: BTreeMap<String, Vec<u8>>,
    /// The saved games that cannot be read. They may hold passwords, so they stay out of the
    /// folder.
    pub left_out: BTreeMap<String, Error>,
    /// The pieces of the build file that had a password: those saved while masked or hidden in the
    /// editor.
    pieces: Vec<String>,
}

impl Passwords {
    /// Replaces the passwords in `entries` and in the build file, and returns the module with that
    /// new build file.
    pub fn replace(module: &Module, entries: &[String]) -> (Self, Module) {
        let anonymizer = Anonymizer::new(module, entries);
        let root = anonymizer.anonymize_build_file(module.build_file());
        let pairs = root.descendants().zip(module.build_file().descendants());
        let changed = pairs.filter(|(new, old)| new.text != old.text);
        let pieces = changed.map(|(new, _)| editor::label(new)).collect();

        let results = entries
            .par_iter()
            .map(|entry| (entry.clone(), anonymizer.anonymize_entry(entry)));
        let (mut rewritten, mut left_out) = (BTreeMap::new(), BTreeMap::new());
        for (entry, result) in results.collect::<Vec<_>>() {
            match result {
                Ok(bytes) => rewritten.extend(bytes.map(|bytes| (entry, bytes))),
                Err(error) => left_out.extend([(entry, error)]),
            }
        }
        let passwords = Self {
            anonymizer,
            rewritten,
            left_out,
            pieces,
        };
        (passwords, module.with_build_file(root))
    }

    /// Whether a text file still has a real password in it, as a word of its own.
    pub fn remain_in(&self, bytes: &[u8]) -> bool {
        str::from_utf8(bytes).is_ok_and(|text| self.anonymizer.contains_password(text))
    }

    /// The findings for the author. `remaining` has the files in which a password
    /// [remains](Self::remain_in).
    pub fn findings(&self, remaining: &[String]) -> Vec<Finding> {
        let findings = [
            self.replaced_note(),
            self.left_out_warning(),
            remaining_warning(remaining),
        ];
        findings.into_iter().flatten().collect()
    }

    fn replaced_note(&self) -> Option<Finding> {
        let made_up = self.anonymizer.placeholders();
        let places: Vec<_> = self.rewritten.keys().chain(&self.pieces).collect();
        let message = say!(
            "players' passwords were replaced with made-up ones in {places}",
            "las contraseñas de los jugadores se han cambiado por otras inventadas en {places}",
            places = listed(&places),
        );
        let hint = say!(
            "seats and hidden pieces keep their owners; to sit as one of them, give Vassal the made-up password: {made_up}",
            "los puestos y las fichas ocultas conservan su dueño; para ocupar su lugar, da a Vassal la contraseña inventada: {made_up}",
            made_up = listed(&made_up),
        );
        (!places.is_empty()).then(|| finding(Severity::Note, message, hint))
    }

    fn left_out_warning(&self) -> Option<Finding> {
        let (first, error) = self.left_out.first_key_value()?;
        let message = say!(
            "games that cannot be read may hold passwords, so these were left out: {entries}",
            "las partidas ilegibles pueden contener contraseñas, así que estas se han dejado fuera: {entries}",
            entries = listed(&Vec::from_iter(self.left_out.keys())),
        );
        let hint = say!(
            "of `{first}`, {error}; if Vassal can load it, save it again there and import the module anew",
            "`{first}` falla así: {error}; si Vassal la carga, guárdala de nuevo allí y vuelve a importar el módulo"
        );
        Some(finding(Severity::Warning, message, hint))
    }
}

/// A warning, if a game among a built module's files has a password that was not made up.
pub fn check_for_passwords(module: &Module) -> Option<Finding> {
    let is_game = |name: &String| !name.starts_with("images/") && !name.starts_with("sounds/");
    let mut entries: Vec<_> = module.archive().names().filter(is_game).collect();
    let anonymizer = Anonymizer::new(module, &entries);
    anonymizer.placeholders().first()?;
    entries.retain(|entry| matches!(anonymizer.anonymize_entry(entry), Ok(Some(_))));
    if entries.is_empty() {
        entries.push(MANIFEST.to_owned());
    }
    let message = say!(
        "anyone who gets this folder or its module can read a player's password in {files}",
        "quien reciba esta carpeta o su módulo puede leer la contraseña de un jugador en {files}",
        files = listed(&entries),
    );
    let hint = say!(
        "`liege import` the built module into a spare folder, and take the file from there; to save a scenario without yours, give Vassal the password `made-up-001` first",
        "importa el módulo creado a otra carpeta con `liege import`, y toma el archivo de allí; para guardar un escenario sin la tuya, da antes a Vassal la contraseña `made-up-001`"
    );
    Some(Finding::warning(ErrorCode::Password.rule(), message).hint(hint))
}

fn remaining_warning(files: &[String]) -> Option<Finding> {
    let message = say!(
        "a word that a player used as a password is also part of the module's own text, and stays in {files}",
        "una palabra que un jugador usó como contraseña es también parte del texto del módulo, y sigue en {files}",
        files = listed(files),
    );
    let hint = say!(
        "nothing marks it as a password now; if the text itself does, reword it before you publish the folder",
        "ya nada la señala como contraseña; si lo hace el propio texto, cámbialo antes de publicar la carpeta"
    );
    (!files.is_empty()).then(|| finding(Severity::Warning, message, hint))
}

fn listed(names: &[impl AsRef<str>]) -> Text {
    let quoted = names.iter().map(|name| format!("`{}`", name.as_ref()));
    quoted.collect::<Vec<_>>().join(", ").into()
}

fn finding(severity: Severity, message: Text, hint: Text) -> Finding {
    let mut finding = Finding::note(ErrorCode::Password.rule(), message).hint(hint);
    finding.severity = severity;
    finding.file = Some(MANIFEST.to_owned());
    finding
}
