//! The files that a module's Help menu can show.

use liege_vassal::Archive;

use crate::project::Project;

const PDF: &[u8] = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n%%EOF\n";

fn project(file: &str) -> Project {
    let project = Project::empty();
    let manifest = format!(
        "format = 1\nname = 'A'\nversion = '1.0.0'\nlanguages = ['en', 'es']\n[maps.m]\nsize = [200, 200]\n\
         [help.rules]\nname = {{ en = 'Rules', es = 'Reglas' }}\nfile = {file}"
    );
    project
        .write("a/module.toml", manifest)
        .write("a/rules.pdf", PDF);
    project
}

/// The module, and its build file.
fn built(project: &Project) -> (Archive, String) {
    project.run(["build", "a"]).exits(0);
    let archive = Archive::open(project.read("dist/a.vmod")).unwrap();
    let xml = String::from_utf8(archive.read("buildFile.xml").unwrap()).unwrap();
    (archive, xml)
}

#[test]
fn a_pdf_is_kept_whole_as_a_pdf_entry() {
    let (archive, xml) = built(&project("'rules.pdf'"));
    assert_eq!(archive.read("help/rules.pdf").unwrap(), PDF);
    assert_eq!(xml.matches("BrowserPDFFile ").count(), 1);
    assert!(xml.contains(r#"pdfFile="help/rules.pdf""#) && !xml.contains("HelpFile"));
}

#[test]
fn each_languages_pdf_has_its_own_entry() {
    let project = project("{ en = 'rules.pdf', es = 'reglas.pdf' }");
    let (archive, xml) = built(project.write("a/reglas.pdf", "%PDF-1.7"));
    assert_eq!(archive.read("help/rules.en.pdf").unwrap(), PDF);
    assert_eq!(archive.read("help/rules.es.pdf").unwrap(), b"%PDF-1.7");
    assert!(xml.contains("Rules (English)") && xml.contains("Reglas (español)"));
}

#[test]
fn a_page_is_read_in_any_encoding() {
    let utf16 = "\u{feff}# Año %PDF-"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    for page in [utf16.collect(), b"# A\xf1o %PDF-".to_vec()] {
        let (archive, _) = built(project("'a.md'").write("a/a.md", page));
        let html = String::from_utf8(archive.read("help/rules.html").unwrap()).unwrap();
        assert!(html.contains("<h1>A&#241;o %PDF-</h1>"), "{html}");
    }
}

#[test]
fn other_files_are_refused_at_their_line() {
    let refusal = |project: &Project| {
        let findings = project
            .run(["check", "a", "--format", "json"])
            .exits(1)
            .findings();
        assert_eq!((findings.len(), &findings[0]["line"]), (1, &9.into()));
        findings[0]["message"].as_str().unwrap().to_owned()
    };
    let files: [(&str, &[u8]); 5] = [
        ("a.docx", b"PK\x03\x04\x14\0\x06\0"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
        ("a.rtf", b"{\\rtf1\\ansi Rules}"),
        ("a.html", b"<!DOCTYPE html><p>Rules"),
        ("a.pdf", b"Not found"),
    ];
    for (name, bytes) in files {
        let said = refusal(project(&format!("'{name}'")).write(format!("a/{name}"), bytes));
        assert_eq!(said, format!("`{name}` is neither Markdown nor a PDF"));
    }
    let mixed = project("{ en = 'rules.pdf', es = 'a.md' }");
    assert!(refusal(mixed.write("a/a.md", "# Reglas")).contains("a PDF in one language"));
}

#[test]
fn a_link_to_a_file_that_is_not_a_page_of_the_module_is_reported() {
    let page =
        "[a](rules.pdf) [b](rules.html#top) [c](#top) [d](https://example.org) <a@example.org>";
    let project = project("'rules.md'");
    let run = project
        .write("a/rules.md", page)
        .run(["check", "a", "--format", "json"]);
    let said: Vec<_> = run
        .findings()
        .iter()
        .map(|it| it["message"].clone())
        .collect();
    assert_eq!(
        said,
        ["this page links to `rules.pdf`, which is not in the module"]
    );
}
