//! The shape of the code: no modules import each other, and the referee links no compiler.
//!
//! Cargo itself refuses a circle between crates. A module may use its parent's items, so the
//! modules that are compared are siblings, each with all that is under it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use walkdir::WalkDir;

use crate::project::{Project, repository};

/// A module or an item, by its path from the root of its crate.
type ItemPath = Vec<String>;

/// Every path that a file writes, such as `super::a::B`, with those in braces expanded.
fn paths(tokens: TokenStream, prefix: &[String], found: &mut Vec<ItemPath>) {
    let (mut path, mut colons) = (prefix.to_vec(), 2);
    for token in tokens {
        let continues = colons == 2;
        colons = match &token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => colons % 2 + 1,
            _ => 0,
        };
        match token {
            TokenTree::Punct(_) if colons > 0 => {}
            TokenTree::Ident(name) if continues => path.push(name.to_string()),
            TokenTree::Group(group) if continues && group.delimiter() == Delimiter::Brace => {
                paths(group.stream(), &std::mem::take(&mut path), found);
            }
            token => {
                found.push(std::mem::replace(&mut path, prefix.to_vec()));
                match token {
                    TokenTree::Ident(name) => path = vec![name.to_string()],
                    TokenTree::Group(group) => paths(group.stream(), &[], found),
                    _ => colons = if prefix.is_empty() { 0 } else { 2 },
                }
            }
        }
    }
    found.push(path);
    found.retain(|path| path.len() > 1);
}

/// The paths in a module's code, outside its tests.
#[derive(Default)]
struct Module {
    all: Vec<ItemPath>,
    /// Those in its `use` items, through which another module can reach a third.
    imports: Vec<ItemPath>,
}

impl Module {
    fn parse(text: &str) -> Self {
        let code = text.split("\n#[cfg(test)]\nmod tests {").next().unwrap();
        let (code, mut module) = (code.parse::<TokenStream>().unwrap(), Self::default());
        paths(code.clone(), &[], &mut module.all);
        let mut tokens = code.into_iter();
        while tokens.any(|token| token.to_string() == "use") {
            let item = tokens.by_ref().take_while(|token| token.to_string() != ";");
            paths(item.collect(), &[], &mut module.imports);
        }
        module
    }
}

struct Crate(BTreeMap<ItemPath, Module>);

impl Crate {
    fn read(src: &Path) -> Self {
        let files = WalkDir::new(src)
            .into_iter()
            .map(|it| it.unwrap().into_path());
        let is_code = |file: &Path| {
            file.extension().is_some_and(|it| it == "rs") && !file.ends_with("tests.rs")
        };
        let modules = files.filter(|it| is_code(it) && !it.ends_with("main.rs"));
        let modules = modules.map(|file| {
            let module = file.strip_prefix(src).unwrap().with_extension("");
            let names = module.iter().map(|name| name.display().to_string());
            let names = names.filter(|name| name != "mod" && name != "lib");
            (
                names.collect(),
                Module::parse(&fs::read_to_string(&file).unwrap()),
            )
        });
        Self(modules.collect())
    }

    /// The module that declares `path`, as `from` writes it, following what modules import.
    /// `None` if it is in another crate.
    fn home(&self, from: &[String], path: &[String]) -> Option<ItemPath> {
        let mut module = from.to_vec();
        for (index, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if index == 0 => return None,
                _ => {
                    let import = self.0[&module]
                        .imports
                        .iter()
                        .find(|it| it.last() == Some(name));
                    return import.map_or(Some(module.clone()), |it| self.home(&module, it));
                }
            }
        }
        Some(module)
    }

    /// The imports between siblings that are part of a circle.
    fn circles(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (from, module) in &self.0 {
            for to in module.all.iter().filter_map(|path| self.home(from, path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    edges.insert((from[..=fork].join("::"), to[..=fork].join("::")));
                }
            }
        }
        let leads_to = |from: &String, to: &String| {
            let next = |at: &String| {
                let out = edges.iter().filter(|(from, _)| from == at);
                out.map(|(_, to)| to.clone()).collect::<Vec<_>>()
            };
            pathfinding::prelude::bfs_reach(from.clone(), next).any(|it| it == *to)
        };
        let in_circles = edges.iter().filter(|(from, to)| leads_to(to, from));
        in_circles.map(|(a, b)| format!("{a} -> {b}")).collect()
    }
}

#[test]
fn no_modules_import_each_other() {
    let crates = fs::read_dir(repository("crates")).unwrap();
    let crates = crates.map(|entry| entry.unwrap().path());
    for folder in crates.filter(|it| it.is_dir()).chain([repository("")]) {
        let circles = Crate::read(&folder.join("src")).circles();
        assert_eq!(circles, [""; 0], "in {}", folder.display());
    }
}

#[test]
fn a_circle_is_seen_through_braces_re_exports_and_submodules() {
    let project = Project::empty();
    project
        .write("lib.rs", "mod a; mod b; mod c; pub use a::A;")
        .write("a.rs", "mod inner; pub struct A;")
        .write("a/inner.rs", "fn f() { vec![super::super::b::B]; }")
        .write("b.rs", "use crate::{c::{self, C}, A}; pub struct B;")
        .write("c.rs", "// crate::a::A\nuse std::a::A; pub struct C;");
    assert_eq!(
        Crate::read(&project.path("")).circles(),
        ["a -> b", "b -> a"]
    );
}

/// The crates of the workspace that one of them links, itself among them.
fn linked_by(name: &str) -> Vec<String> {
    let manifest = |folder: &str| -> toml::Table {
        let text = fs::read_to_string(repository(folder).join("Cargo.toml"));
        text.unwrap().parse().unwrap()
    };
    let workspace = &manifest("")["workspace"]["dependencies"];
    let dependencies = |name: &String| {
        let manifest = manifest(workspace[name]["path"].as_str().unwrap());
        let names = manifest["dependencies"].as_table().unwrap().keys().cloned();
        names
            .filter(|it| it.starts_with("liege"))
            .collect::<Vec<_>>()
    };
    pathfinding::prelude::bfs_reach(name.to_owned(), dependencies).collect()
}

#[test]
fn the_referee_links_neither_the_builder_nor_the_art() {
    let has = |name, other: &str| linked_by(name).iter().any(|it| it == other);
    assert!(has("liege-referee", "liege-games"));
    assert!(!has("liege-referee", "liege-build"));
    assert!(!has("liege-referee", "liege-art"));
}

#[test]
fn the_builder_and_the_rules_know_no_game() {
    for name in ["liege-build", "liege-rules"] {
        assert!(!linked_by(name).contains(&"liege-games".into()), "{name}");
    }
}
