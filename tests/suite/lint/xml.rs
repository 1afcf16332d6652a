//! XML that Vassal refuses, and odd XML that it opens. The verdicts are those of Java 17's parser.

use liege_rules::{Finding, Lang, Severity};
use liege_vassal::ArchiveWriter;

use crate::project::Project;

const HEAD: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
const DATA: &str =
    "<data><version>1.0.0</version><VassalVersion>3.7.0</VassalVersion><name>Pond</name></data>";

/// A build file with `head` before its root element, and `body` on the line after the root's start tag.
fn document(head: &str, body: &str) -> String {
    format!("{head}<VASSAL.build.GameModule name='Año'>\n{body}\n</VASSAL.build.GameModule>\n")
}

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ArchiveWriter::new();
    for (name, bytes) in entries {
        archive.add(name, bytes).unwrap();
    }
    archive.to_vec()
}

fn check(entries: &[(&str, &[u8])]) -> Vec<Finding> {
    let mut found =
        liege_lint::check_bytes("a.vmod".as_ref(), zipped(entries), Default::default()).unwrap();
    found.retain(|finding| finding.rule == "vassal/malformed-xml");
    found
}

fn check_build_file(bytes: &[u8]) -> Vec<Finding> {
    check(&[("buildFile.xml", bytes), ("moduledata", DATA.as_bytes())])
}

#[track_caller]
fn is_refused(bytes: impl AsRef<[u8]>, line: usize, cause: &str) {
    let shown = bytes.as_ref().escape_ascii();
    let found = check_build_file(bytes.as_ref());
    let [finding] = &found[..] else {
        panic!("{shown}: {found:?}")
    };
    assert_eq!(finding.severity, Severity::Error);
    let is_right = finding.message.get(Lang::En).contains(cause)
        && format!("{finding:?}").contains(&format!("buildFile.xml:{line}:"));
    assert!(is_right, "{shown}: {finding:?}");
    assert!(!finding.message.get(Lang::Es).contains(" the "));
}

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|it| u8::try_from(it).unwrap()).collect()
}

#[test]
fn each_fault_in_the_body_is_named_at_its_line() {
    for (body, cause) in [
        ("<a b='1 < 2'/>", "must be written `&lt;`"),
        ("<a b='1' b='1'/>", "`b` is given twice"),
        ("<a x:b='1' x:b='1'/>", "`x:b` is given twice"),
        ("<a b='1'c='2'/>", "`c` does not belong"),
        ("<a b=1/>", "`1` does not belong"),
        ("<a b=“1”/>", "`“` does not belong"),
        ("<a b/>", "`/` does not belong"),
        ("<a b='Axis & Allies'/>", "must be written `&amp;`"),
        ("Axis & Allies", "must be written `&amp;`"),
        ("&nbsp;", "no entity `&nbsp;`"),
        ("&#27;", "a character that XML allows"),
        ("<a b='&#xD800;'/>", "a character that XML allows"),
        ("\x1b", "U+001B"),
        ("<a b='\u{ffff}'/>", "U+FFFF"),
        ("<a></A>", "`</A>` comes where `<a>` is still open"),
        ("<1a/>", "needs a name"),
        ("<a cost€='1'/>", "`€` does not belong"),
        ("<?note'a'?>", "`'` does not belong"),
        ("1 < 2", "needs a name"),
        ("<!-- a -- b -->", "`--`"),
        ("a ]]> b", "`]]&gt;`"),
        ("<!DOCTYPE a>", "does not belong"),
        (HEAD, "very first thing"),
    ] {
        is_refused(document(HEAD, body), 3, cause);
    }
}

#[test]
fn so_is_each_fault_around_it() {
    let whole = document(HEAD, "");
    is_refused(format!(">{whole}"), 1, "`>` does not belong");
    is_refused(format!("\n{whole}"), 2, "very first thing");
    is_refused(format!("{whole}>"), 5, "`>` does not belong");
    is_refused(format!("{whole}<again/>"), 5, "does not belong");
    is_refused(format!("{whole}\0"), 5, "U+0000");
    is_refused(&whole[..whole.len() - 5], 4, "ends too soon");
    is_refused(format!("\u{feff}\u{feff}{whole}"), 1, "U+FEFF");
    is_refused(
        document("<!DOCTYPE a [<!ENTITY e 'x'>]>", "\x01"),
        2,
        "U+0001",
    );
    is_refused("", 1, "ends too soon");
    for (head, cause) in [
        ("<?xml encoding='UTF-8'?>", "`version`"),
        ("<?xml version='2.0'?>", "`version`"),
        ("<?xml version='1.0' standalone='false'?>", "`standalone`"),
        (
            "<?xml version='1.0' encoding='ANSI'?>",
            "`ANSI` is not the name",
        ),
        (
            "<?xml version='1.0' encoding='UTF-16'?>",
            "not in the encoding `UTF-16`",
        ),
        (
            "<?xml version='1.0' encoding='US-ASCII'?>",
            "not in the encoding `US-ASCII`",
        ),
        ("<!DOCTYPE a SYSTEM 'vassal.dtd'>", "`DOCTYPE`"),
    ] {
        is_refused(document(head, ""), 1, cause);
    }
    is_refused(latin_1(&whole), 2, "not in the encoding `UTF-8`");
    is_refused(
        utf_16(&format!("\u{feff}{whole}")),
        1,
        "not in the encoding `UTF-8`",
    );
}

#[test]
fn what_vassal_opens_passes() {
    let declaring = |encoding| document(&HEAD.replace("UTF-8", encoding), "");
    let bodies = [
        "<a b='1 > \"0\"'  c = \"&#x1F600;&apos;\" >]] > <![CDATA[<&]]></a >",
        "<x:a y:b:c='1' xmlns:xml='' xmlns='' y_b_c='2'/>",
        "<!-- a - b --><?note this?><año größe='\u{85}'/>",
    ];
    let heads = [
        "",
        "\n",
        "\u{feff}",
        "<?xml\nversion = '1.0' ?>",
        "<!DOCTYPE a>",
    ];
    let texts = bodies.map(|body| document(HEAD, body)).into_iter();
    let texts = texts.chain(heads.map(|head| document(head, ""))).chain([
        document("<?xml version='1.1'?>", "&#27;"),
        declaring("utf-8").replace('\n', "\r\n"),
    ]);
    let encoded = [
        latin_1(&declaring("ISO-8859-1")),
        latin_1(&declaring("windows-1252")),
        utf_16(&format!("\u{feff}{}", declaring("UTF-16"))),
        utf_16(&declaring("UTF-16LE")),
    ];
    for bytes in texts.map(String::into_bytes).chain(encoded) {
        assert_eq!(check_build_file(&bytes), [], "{}", bytes.escape_ascii());
        let module = liege_vassal::module::Module::open(zipped(&[("buildFile.xml", &bytes)]));
        assert_eq!(module.unwrap().name(), "Año");
    }
    let sound = document(HEAD, "");
    let stale = [
        ("buildFile", &b"<"[..]),
        ("buildFile.xml", sound.as_bytes()),
        ("moduledata", DATA.as_bytes()),
    ];
    assert_eq!(check(&stale), []);
}

#[test]
fn bad_metadata_is_an_error_only_where_it_hides_the_build_file() {
    let module = document(HEAD, "");
    let extension = module.replace("GameModule", "module.ModuleExtension");
    let old = DATA.replace("3.7.0", "3.2.17");
    let (early, late) = (old.replace("1.0.0", "&"), old.replace("Pond", "&"));
    use Severity::{Error, Warning};
    let cases: [(&[(&str, &str)], _); 6] = [
        (&[("buildFile", &module), ("moduledata", &early)], Error),
        (&[("buildFile", &module), ("moduledata", &late)], Warning),
        (
            &[("buildFile.xml", &module), ("moduledata", &early)],
            Warning,
        ),
        (
            &[
                ("buildFile", &extension),
                ("extensiondata", &early),
                ("moduledata", &old),
            ],
            Error,
        ),
        (
            &[
                ("buildFile", &extension),
                ("extensiondata", &old),
                ("moduledata", &early),
            ],
            Warning,
        ),
        (
            &[
                ("buildFile", &format!("{extension}>")),
                ("extensiondata", &old),
            ],
            Error,
        ),
    ];
    for (entries, severity) in cases {
        let bytes = entries.iter().map(|(name, text)| (*name, text.as_bytes()));
        let found = check(&Vec::from_iter(bytes));
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| it.severity)),
            [severity],
            "{entries:?}"
        );
    }
}

#[test]
fn import_mends_a_module_in_the_wrong_encoding() {
    let project = Project::empty();
    let old = latin_1(&document(HEAD, ""));
    project.write(
        "old.vmod",
        zipped(&[("buildFile.xml", &old), ("moduledata", DATA.as_bytes())]),
    );
    project.run(["check", "old.vmod"]).exits(1);
    project.run(["import", "old.vmod", "game"]).exits(0);
    project.run(["build", "game"]).exits(0);
    project.run(["check", "dist/game.vmod"]).exits(0);
    assert!(project.text("game/module.toml").contains("name = \"Año\""));
    let back = project
        .run(["diff", "dist/game.vmod", "old.vmod"])
        .exits(0)
        .stdout;
    assert!(
        back.starts_with("Running games do not survive this update:\n  Vassal cannot load"),
        "{back}"
    );
}
