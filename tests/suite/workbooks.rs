//! Workbooks as scripts and less usual programs write them, and how a cell's format affects its value.

use liege_vassal::{Archive, ArchiveWriter};

use crate::project::Project;
use crate::spreadsheets::{built, errors};

const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const SHEET: &str = "xl/worksheets/sheet1.xml";
const STYLES: &str = "xl/styles.xml";
const WORKBOOK: &str = "xl/workbook.xml";
const LINKS: &str = "xl/_rels/workbook.xml.rels";
const CONTENT: &str = "content.xml";
const UNCALCULATED: &str = "Units!B2 formula: this formula was saved without its result";

/// The files of a workbook, by name.
#[derive(Clone)]
struct Workbook(Vec<(String, String)>);

impl Workbook {
    /// A sheet `Units` with the header `id`, `effect`, and the row `a`, `cell`. Style 1 has the format `code`.
    fn xlsx(cell: &str, code: &str) -> Self {
        let link = |id, kind, target| {
            format!("<Relationship Id='{id}' Type='{TYPES}/{kind}' Target='{target}'/>")
        };
        let links = |links: &[String]| format!("<Relationships>{}</Relationships>", links.concat());
        let files = [
            (
                "_rels/.rels",
                links(&[link("a", "officeDocument", WORKBOOK)]),
            ),
            (
                LINKS,
                links(&[
                    link("a", "worksheet", "worksheets/sheet1.xml"),
                    link("b", "sharedStrings", "sharedStrings.xml"),
                    link("c", "styles", "styles.xml"),
                ]),
            ),
            (
                WORKBOOK,
                format!(
                    "<workbook xmlns:r='{TYPES}'><sheets><sheet name='Units' r:id='a'/></sheets><calcPr/></workbook>"
                ),
            ),
            (
                "xl/sharedStrings.xml",
                "<sst><si><t>id</t></si><si><t>effect</t></si><si><t>a</t></si></sst>".into(),
            ),
            (
                STYLES,
                format!(
                    "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='{code}'/></numFmts>\
                     <cellXfs><xf numFmtId='0'/><xf numFmtId='164'/><xf numFmtId='12'/></cellXfs></styleSheet>"
                ),
            ),
            (
                SHEET,
                format!(
                    "<worksheet><sheetData><row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>\
                     <row><c t='s'><v>2</v></c>{cell}</row></sheetData></worksheet>"
                ),
            ),
        ];
        Self(files.map(|(name, text)| (name.to_owned(), text)).into())
    }

    fn number(value: &str, code: &str) -> Self {
        Self::xlsx(&format!("<c s='1'><v>{value}</v></c>"), code)
    }

    /// The same sheet, whose last cell has these attributes and this content.
    fn ods(attributes: &str, content: &str) -> Self {
        let text =
            |text| format!("<t:table-cell o:value-type='string'><p>{text}</p></t:table-cell>");
        let [id, effect, a] = ["id", "effect", "a"].map(text);
        let xml = format!(
            "<content><s:style s:name='off'><s:table-properties t:display='false'/></s:style>\
             <t:table t:name='Units'><t:table-row>{id}{effect}</t:table-row>\
             <t:table-row>{a}<t:table-cell {attributes}>{content}</t:table-cell></t:table-row></t:table></content>"
        );
        Self(vec![(CONTENT.into(), xml)])
    }

    fn text(&self, file: &str) -> &str {
        &self.0.iter().find(|(name, _)| name == file).unwrap().1
    }

    #[track_caller]
    fn edit(mut self, file: &str, old: &str, new: &str) -> Self {
        let (_, text) = self.0.iter_mut().find(|(name, _)| name == file).unwrap();
        assert!(text.contains(old), "{file} has no {old:?}");
        *text = text.replacen(old, new, 1);
        self
    }

    fn rename(mut self, old: &str, new: &str) -> Self {
        for (name, _) in &mut self.0 {
            *name = name.replace(old, new);
        }
        self
    }

    /// A module with the table `t`, whose `effect` is this `field`.
    fn project(&self, field: &str) -> Project {
        let mut archive = ArchiveWriter::new();
        for (name, text) in &self.0 {
            archive.add(name, text).unwrap();
        }
        let project = Project::empty();
        let manifest = format!(
            "format = 1\nname = 'A'\nversion = '1.0.0'\n[maps.m]\nhexes = {{ columns = 1, rows = 1 }}\n\
             [tables.t]\nrows = 't.xlsx'\nfields.effect = {field}\n"
        );
        project
            .write("game/module.toml", manifest)
            .write("game/t.xlsx", archive.to_vec());
        project
    }

    /// Asserts that the workbook gives the same table as one whose `effect` is written as `toml`.
    #[track_caller]
    fn gives(&self, field: &str, toml: &str) {
        let project = self.project(field);
        let read = tables(&project);
        let rows = format!("[{{ id = 'a', effect = {toml} }}]");
        assert_eq!(
            read,
            tables(project.edit("game/module.toml", "'t.xlsx'", &rows))
        );
    }
}

#[track_caller]
fn tables(project: &Project) -> String {
    let module = Archive::open(built(project)).unwrap();
    String::from_utf8(module.read("liege/rules.json").unwrap()).unwrap()
}

#[test]
fn a_text_field_gets_what_the_cell_shows_and_a_number_field_its_value() {
    let float = |value, shown| {
        let attributes = format!("o:value-type='float' o:value='{value}'");
        Workbook::ods(&attributes, &format!("<p>{shown}</p>"))
    };
    for (value, code, shown) in [
        ("2", "+0;-0;0", "+2"),
        ("1200", "#,##0\" men\"", "1,200 men"),
        ("-3", "0;(0)", "(3)"),
    ] {
        for workbook in [Workbook::number(value, code), float(value, shown)] {
            workbook.gives("'text'", &format!("'{shown}'"));
            workbook.gives("'number'", value);
        }
    }
    // Style 2 has one of the formats that are built in.
    Workbook::xlsx("<c s='2'><v>0.33333333333333331</v></c>", "0").gives("'text'", "'1/3'");
    Workbook::xlsx("<c s='1' t='s'><v>2</v></c>", "@\" Corps\"").gives("'text'", "'a Corps'");
    for hidden in [Workbook::number("0", "0;-0;;@"), float("0", "")] {
        hidden.gives("{ type = 'text', default = 'none' }", "'none'");
        hidden.gives("{ type = 'number', default = 5 }", "0");
    }
    assert_eq!(
        errors(&Workbook::number("2.5", "0").project("'number'")),
        ["Units!B2 wrong-type: expected a whole number, found `2.5`"]
    );
}

#[test]
fn a_roll_is_read_as_shown_and_an_id_keeps_only_its_zeros() {
    let roll = Workbook::number("1", "0\"+\"").edit("xl/sharedStrings.xml", "effect", "roll");
    let project = roll.project("{ type = 'text', default = 'x' }\ndice = 'd6'");
    let read = tables(&project);
    project.edit(
        "game/module.toml",
        "'t.xlsx'",
        "[{ id = 'a', roll = '1+' }]",
    );
    assert_eq!(read, tables(&project));

    for (value, code, id) in [("205", "0000", "\"0205\""), ("1200", "#,##0", "\"1200\"")] {
        let cell = format!("<c s='1'><v>{value}</v></c>");
        let workbook = Workbook::number("1", code).edit(SHEET, "<c t='s'><v>2</v></c>", &cell);
        assert!(tables(&workbook.project("'number'")).contains(id), "{id}");
    }
}

#[test]
fn a_formula_that_was_never_calculated_is_reported() {
    let formula = |rest: &str| Workbook::xlsx(&format!("<c><f>1-1</f>{rest}</c>"), "0");
    let marked =
        |workbook: Workbook, mark| workbook.edit(WORKBOOK, "<calcPr", &format!("<calcPr {mark}"));
    for workbook in [
        marked(formula("<v>0</v>"), "fullCalcOnLoad='1'"),
        marked(formula("<v>0</v>"), "calcMode='manual' calcOnSave='0'"),
        formula("<v></v>"),
        formula("").edit(SHEET, "<c>", "<c t='str'>"),
        Workbook::ods("t:formula='of:=1-1'", ""),
        Workbook::ods("t:formula='of:=1-1' o:value-type='float' o:value='0'", ""),
    ] {
        assert_eq!(errors(&workbook.project("'number'")), [UNCALCULATED]);
    }
    formula("<v>0</v>").gives("'number'", "0");
    marked(formula("<v>8</v>"), "fullCalcOnLoad='1'").gives("'number'", "8");
    marked(Workbook::number("0", "0"), "fullCalcOnLoad='1'").gives("'number'", "0");
    let empty = formula("<v></v>").edit(SHEET, "<c>", "<c t='str'>");
    empty.gives("{ type = 'number', default = 5 }", "5");
}

#[test]
fn a_workbook_is_read_however_its_files_are_named() {
    let usual = Workbook::number("2", "+0");
    let mut unlinked = usual.clone();
    unlinked.0.remove(0);
    for workbook in [
        usual.clone().rename("sharedStrings", "SharedStrings"),
        usual.clone().rename("/", "\\"),
        (usual.clone().edit("_rels/.rels", "xl/", "")).rename("xl/", ""),
        (usual.edit(LINKS, "styles.xml", "styles2.xml")).rename("styles", "styles2"),
        unlinked,
    ] {
        workbook.gives("'text'", "'+2'");
    }
}

#[test]
fn an_inline_text_that_also_has_a_value_is_read_once() {
    let cell = "<c t='inlineStr'><v>Rout</v><is><r><t>Ro</t></r><r><t>ut</t></r></is></c>";
    Workbook::xlsx(cell, "0").gives("'text'", "'Rout'");
}

#[test]
fn a_hidden_sheet_is_read_only_by_name() {
    let mut xlsx = Workbook::number("2", "0");
    let old = xlsx.text(SHEET).replace("s='1'><v>2", "s='1'><v>7");
    xlsx.0.push(("xl/old.xml".into(), old));
    let link =
        format!("<Relationships><Relationship Id='o' Type='{TYPES}/worksheet' Target='old.xml'/>");
    let xlsx = (xlsx.edit(LINKS, "<Relationships>", &link)).edit(
        WORKBOOK,
        "<sheets>",
        "<sheets><sheet name='Old' state='hidden' r:id='o'/>",
    );
    let ods = Workbook::ods("o:value-type='float' o:value='2'", "");
    let (_, rows) = ods.text(CONTENT).split_once("'Units'>").unwrap();
    let old = rows
        .replace("'2'", "'7'")
        .replace("</content>", "<t:table ");
    let old = format!("<t:table t:name='Old' t:style-name='off'>{old}");
    for workbook in [xlsx, ods.edit(CONTENT, "<t:table ", &old)] {
        workbook.gives("'number'", "2");
        let project = workbook.project("'number'");
        let named = tables(project.edit("game/module.toml", "t.xlsx", "t.xlsx#Old"));
        assert_eq!(
            named,
            tables(&Workbook::number("7", "0").project("'number'"))
        );
    }
    let hidden = Workbook::number("2", "0").edit(WORKBOOK, " r:id", " state='veryHidden' r:id");
    assert!(errors(&hidden.project("'number'"))[0].ends_with("and `Units` is hidden"));
}

#[test]
fn an_ods_file_with_a_password_says_so() {
    let mut locked = Workbook::ods("", "&?");
    let manifest = "<m:manifest><m:encryption-data/></m:manifest>";
    (locked.0).push(("META-INF/manifest.xml".into(), manifest.into()));
    assert!(errors(&locked.project("'text'"))[0].ends_with("has a password"));
}

#[test]
#[cfg(target_os = "linux")]
fn workbook_bombs() {
    let usual = || Workbook::number("2", "0");
    let said = |workbook: Workbook| {
        let project = workbook.project("'number'");
        crate::limits::capped(&project, "check game").stdout
    };
    let corner = "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row></sheetData>";
    assert!(said(usual().edit(SHEET, "</sheetData>", corner)).contains("No errors"));

    let font = format!(
        "<fonts><font><name val='{}'/></font></fonts><cellXfs>{}",
        "a".repeat(1 << 20),
        "<xf fontId='0'/>".repeat(9999)
    );
    let merged = "</sheetData><mergeCells><mergeCell ref='A2:A1048576'/></mergeCells>";
    let long = format!("<t>{}</t>", "a".repeat(1 << 20));
    let uses = "<c t='s'><v>2</v></c>".repeat(9999);
    for bomb in [
        usual().edit(SHEET, "<row>", &(" ".repeat(129 << 20) + "<row>")),
        usual().edit(STYLES, "<cellXfs>", &font),
        usual().edit(SHEET, "</sheetData>", merged),
        Workbook::xlsx(&uses, "0").edit("xl/sharedStrings.xml", "<t>a</t>", &long),
    ] {
        let said = said(bomb);
        assert!(said.contains("more than 1000000 cells"), "{said}");
    }

    let padded = usual().edit(SHEET, "<row>", &(" ".repeat(1 << 20) + "<row>"));
    let sheets = "<sheet name='Units' r:id='a'/>".repeat(99_999) + "</sheets>";
    let said = said(padded.edit(WORKBOOK, "</sheets>", &sheets));
    assert!(said.contains("several sheets share one file"), "{said}");
}
