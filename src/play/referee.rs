//! Judges the files of one game, in order.

use std::collections::HashSet;

use anyhow::{Result, bail};
use liege_rules::{Finding, GameData, Ruleset, say};

use super::{Edition, Play, fit};

/// Gathers findings, and reports a fault that lasts from one moment to the next only once.
#[derive(Default)]
pub struct Referee {
    findings: Vec<Finding>,
    /// What was wrong at the last moment judged, without the file and step.
    standing: HashSet<Finding>,
    /// What limits the verdict. Each is said once, after the findings.
    caveats: Vec<Finding>,
}

impl Referee {
    /// Judges the next file's last position.
    pub fn review(&mut self, play: &Play) -> Result<()> {
        let (position, game) = play.replay(None)?;
        let mut found = Vec::new();
        if let Some(edition) = play.edition.as_deref() {
            let (rules, state) = (self.rules_of(edition)?, position.state());
            found = fit::check(play, edition, &position, game.as_ref(), rules.is_some());
            if let Some((rules, data)) = rules {
                found.extend(rules.judge(data, &state));
            }
            if state.withheld {
                self.caveat(hidden_not_judged());
            }
        }
        self.record(found, play, position.step);
        Ok(())
    }

    /// Takes all that is wrong at one moment.
    fn record(&mut self, found: Vec<Finding>, play: &Play, step: Option<usize>) {
        for finding in found
            .iter()
            .filter(|finding| !self.standing.contains(finding))
        {
            let mut finding = finding.clone();
            finding.file = Some(play.path().display().to_string());
            finding.step = finding.step.or(step);
            self.findings.push(finding);
        }
        self.standing = found.into_iter().collect();
    }

    fn caveat(&mut self, caveat: Finding) {
        if !self.caveats.contains(&caveat) {
            self.caveats.push(caveat);
        }
    }

    pub fn findings(mut self) -> Vec<Finding> {
        self.findings.append(&mut self.caveats);
        self.findings
    }

    /// The rules that the module was built for, and the figures that they go by.
    fn rules_of<'a>(
        &mut self,
        edition: &'a Edition,
    ) -> Result<Option<(&'static Ruleset, &'a GameData)>> {
        let path = edition.path.display().to_string();
        let mut caveat = |mut finding: Finding| {
            finding.file = Some(path.clone());
            self.caveat(finding);
        };
        let built = edition.rule_data()?;
        let Some((built, wanted)) = built.and_then(|built| Some((built, built.ruleset.as_ref()?)))
        else {
            caveat(no_rules(edition.module.name()));
            return Ok(None);
        };
        let Some(rules) = Ruleset::named(&wanted.name) else {
            bail!(
                "`{path}` is played by the `{}` rules, which this Liege does not have; upgrade Liege",
                wanted.name
            );
        };
        if rules.version() != wanted.version {
            caveat(other_rules(rules, wanted.version));
        }
        if !built.describes(edition.module.archive()) {
            caveat(edited_module());
        }
        Ok(Some((rules, &built.data)))
    }
}

fn no_rules(module: &str) -> Finding {
    Finding::note(
        "game/no-rules",
        say!(
            "No game rules were checked: {module} has no Liege rules, so the game was only compared with its module.",
            "No se comprobó ninguna regla del juego: {module} no tiene reglas de Liege, así que la partida solo se comparó con su módulo.",
        ),
    )
}

fn hidden_not_judged() -> Finding {
    Finding::note(
        "game/hidden",
        say!("Hidden things were not judged.", "Lo oculto no se juzgó."),
    )
    .hint(say!(
        "judge one side's view of the save with --side, or all of it with --reveal",
        "juzga lo que ve un bando de la partida con --side, o todo con --reveal",
    ))
}

fn other_rules(rules: &Ruleset, built_for: u32) -> Finding {
    let (name, judged_by) = (rules.name(), rules.version());
    Finding::warning(
        "game/other-rules",
        say!(
            "The module was built for version {built_for} of the {name} rules, and was judged by version {judged_by}, which may rule otherwise.",
            "El módulo se creó para la versión {built_for} de las reglas {name}, y se juzgó con la {judged_by}, que puede fallar de otro modo.",
        ),
    )
    .hint(say!(
        "use the Liege that built the module, or have the players agree to a rebuilt one",
        "usa el Liege que creó el módulo, o acordad entre los jugadores uno recién creado",
    ))
}

fn edited_module() -> Finding {
    Finding::warning(
        "game/edited-module",
        say!(
            "The module was edited after Liege built it, so the figures that judged the game may not be those it is played with.",
            "El módulo se editó después de crearlo Liege, así que las cifras con que se juzgó la partida pueden no ser las del juego.",
        ),
    )
    .hint(say!("make the change in the module's source, and build it again", "haz el cambio en la fuente del módulo y vuelve a crearlo"))
}
