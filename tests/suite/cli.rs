//! What holds for every command.

use crate::project::Project;

#[test]
fn a_usage_error_exits_with_2() {
    let project = Project::empty();
    project.run(["frobnicate"]).fails_with("frobnicate");
    project.run(["--lang", "fr", "check"]).fails_with("en, es");
}
