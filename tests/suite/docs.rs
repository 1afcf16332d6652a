//! The manual: its links lead somewhere, and its players need no Rust.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag};
use walkdir::WalkDir;

use crate::project::repository;

/// The Markdown files under `folder`, but for the help that goes inside modules.
fn pages(folder: &str) -> Vec<PathBuf> {
    let walk = WalkDir::new(repository(folder)).into_iter();
    let files = walk.filter_entry(|entry| entry.file_name() != "help");
    let files = files.map(|entry| entry.unwrap().into_path());
    let pages: Vec<_> = files
        .filter(|file| file.extension().is_some_and(|it| it == "md"))
        .collect();
    assert!(!pages.is_empty(), "{folder} has no pages");
    pages
}

/// Whether `page` has a heading that GitHub gives this anchor.
fn has_anchor(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    text.lines().filter(|it| it.starts_with('#')).any(|line| {
        let words = line.trim_start_matches('#').trim().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "") == anchor
    })
}

#[test]
fn every_link_leads_to_a_file_or_a_heading() {
    let mut broken = Vec::new();
    let folders = ["README.md", "CHANGELOG.md", "docs", "module-src"];
    for page in folders.into_iter().flat_map(pages) {
        let text = fs::read_to_string(&page).unwrap();
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let is_there = target.exists() && (anchor.is_empty() || has_anchor(&target, anchor));
            if !is_there && !dest_url.contains("://") {
                broken.push(format!("{}: {dest_url}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    for page in pages("docs") {
        let path = page.strip_prefix(repository("")).unwrap();
        let link = format!("]({})", path.display()).replace('\\', "/");
        assert!(readme.contains(&link), "the README lacks {link}");
    }
}

#[test]
fn a_players_page_never_says_cargo() {
    let mut games = pages("module-src");
    games.retain(|page| {
        page.ends_with("README.md") && !page.starts_with(repository("module-src/corlud"))
    });
    for page in pages("docs/players").into_iter().chain(games) {
        let text = fs::read_to_string(&page).unwrap();
        assert!(!text.contains("cargo"), "{}", page.display());
    }
}
