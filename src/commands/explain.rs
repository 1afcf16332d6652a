//! `liege explain`: prints a rule's page from the manual, or lists the rules.

use std::path::{Path, PathBuf};

use annotate_snippets::renderer::Style;
use anyhow::{Context, Result, bail};
use liege_findings::manual::{self, Page};
use liege_referee::rule_data;
use liege_rules::suggest::nearest;
use liege_rules::{Lang, say};

use crate::module_finder::open_module;
use crate::output::{Console, Outcome};
use crate::rules_file;
use liege_rules::GameData;

const WIDTH: usize = 80;
const BOLD: Style = Style::new().bold();

/// The rules that the shipped games declare, by ruleset, so that they can be explained without their
/// modules.
const SHIPPED_RULES: [(&str, &str); 4] = [
    ("corlud", include_str!("../../module-src/corlud/rules.toml")),
    (
        "poniente",
        include_str!("../../module-src/poniente/rules.toml"),
    ),
    (
        "skirmish",
        include_str!("../../module-src/skirmish/rules.toml"),
    ),
    (
        "confrontation",
        include_str!("../../module-src/confrontation/rules.toml"),
    ),
];

/// Explain a rule, or list them
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A rule's id, such as game/broken-log, or a family, such as game [default: list every rule]
    rule: Option<String>,
    /// Also know the rules that this module declares: a .vmod file or a source folder
    #[arg(long, value_name = "PATH")]
    module: Option<PathBuf>,
}

/// The data in a module, or else in the file of rules beside it.
fn game_data(path: &Path) -> Result<Option<GameData>> {
    let module = open_module(path)?;
    let own = rule_data::read(module.archive())
        .with_context(|| format!("cannot read `{}`", path.display()))?;
    match (own, rules_file::beside(path)) {
        (None, Some(rules)) => Ok(rules_file::read(&rules, &module)?.0),
        (own, _) => Ok(own.map(|it| it.data)),
    }
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let data = args.module.as_deref().map(game_data).transpose()?.flatten();
    let pages = manual::pages_with_sources(data.as_ref(), &SHIPPED_RULES);
    let typed = args.rule.as_deref().unwrap_or_default();
    // The id may be copied from a finding, as in `error[game/gap]:`.
    let id = typed.rsplit('[').next().unwrap_or_default();
    let id = id.trim_matches([']', ':', '/', ' ']).to_lowercase();
    let pages_where = |test: &dyn Fn(&Page) -> bool| -> Vec<_> {
        pages.iter().filter(|page| test(page)).collect()
    };
    let family = pages_where(&|page| id.is_empty() || split_id(page).0 == id);
    let mut named =
        pages_where(&|page| page.id.to_lowercase() == id || split_id(page).1.to_lowercase() == id);
    if named.is_empty() && id.starts_with("house/") {
        named = pages_where(&|page| page.id == "house/ID");
    }
    let text = if !family.is_empty() {
        render_list(&family, console.style.lang)
    } else if !named.is_empty() {
        let shown: Vec<_> = named
            .iter()
            .map(|it| render_page(it, console.style.lang))
            .collect();
        shown.join("\n")
    } else {
        let names = pages.iter().flat_map(|page| [&page.id, split_id(page).1]);
        let hint = match nearest(&id, names) {
            Some(near) => say!("did you mean `{near}`?", "¿querías decir `{near}`?"),
            None => say!(
                "`liege explain` lists them, and with --module also a module's own",
                "`liege explain` las enumera, y con --module también las propias de un módulo"
            ),
        };
        let message = say!(
            "there is no rule `{typed}`; {hint}",
            "no existe la regla `{typed}`; {hint}",
            hint = hint
        );
        bail!("{}", message.get(console.style.lang));
    };
    console.print_styled(&text)?;
    Ok(Outcome::Clean)
}

/// Splits a rule's id into its family and its own name.
fn split_id(page: &Page) -> (&str, &str) {
    page.id.split_once('/').unwrap_or_default()
}

fn render_list(pages: &[&Page], lang: Lang) -> String {
    let families = pages.chunk_by(|a, b| split_id(a).0 == split_id(b).0);
    let families = families.map(|pages| {
        let width = pages.iter().map(|page| page.id.len()).max();
        let width = width.unwrap_or_default();
        let line = |Page { id, summary, .. }: &&Page| {
            format!("{BOLD}{id:width$}{BOLD:#}  {}\n", summary.get(lang))
        };
        pages.iter().map(line).collect::<String>()
    });
    families.collect::<Vec<_>>().join("\n")
}

fn render_page(page: &Page, lang: Lang) -> String {
    let paragraphs: Vec<_> = page.paragraphs(lang).iter().map(|it| wrap(it)).collect();
    format!("{BOLD}{}{BOLD:#}\n\n{}\n", page.id, paragraphs.join("\n\n"))
}

fn wrap(paragraph: &str) -> String {
    let mut lines = Vec::<String>::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
