//! Checks that the harness notices broken modules, which Vassal opens without complaint. The other
//! engine tests rely on this.

use std::fs;

use liege_rules::Lang;
use liege_vassal::ArchiveWriter;
use tempfile::TempDir;

use crate::vassal::Engine;

const BUILD_FILE: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<VASSAL.build.GameModule name="Broken" version="1.0.0" VassalVersion="3.6.0-SNAPSHOT">
  <VASSAL.build.module.BasicCommandEncoder/>
  <VASSAL.build.module.Chatter/>
  <VASSAL.build.module.DoActionButton text="Sum" doReport="true" reportFormat="{1+}"/>
  <VASSAL.build.module.DoActionButton text="Ask" doReport="true" reportFormat="{Alert(&quot;Why?&quot;)}"/>
</VASSAL.build.GameModule>"#;
const METADATA: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<data version="1"><version>1.0.0</version><VassalVersion>3.6.0-SNAPSHOT</VassalVersion><name>Broken</name></data>"#;

#[test]
fn bad_data_and_an_unexpected_dialog_are_noticed() {
    let mut archive = ArchiveWriter::new();
    archive.add("buildFile.xml", BUILD_FILE).unwrap();
    archive.add("moduledata", METADATA).unwrap();
    let folder = TempDir::new().unwrap();
    let module = folder.path().join("broken.vmod");
    fs::write(&module, archive.to_vec()).unwrap();

    let mut engine = Engine::open(&module, Lang::En);
    engine.new_game();
    let problems = engine.problems_during(|engine| engine.press(&["toolbar", "Sum"]));
    assert!(
        problems.iter().any(|problem| problem.contains("1+")),
        "{problems:?}"
    );
    let problems = engine.problems_during(|engine| engine.press(&["toolbar", "Ask"]));
    assert!(
        problems.iter().any(|problem| problem.contains("Why?")),
        "{problems:?}"
    );
}
