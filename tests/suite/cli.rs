//! Behaviour common to every command.

use crate::project::Project;

#[test]
fn a_usage_error_exits_with_2() {
    let project = Project::empty();
    project.run(["frobnicate"]).fails_with("frobnicate");
    project.run(["--lang", "fr", "check"]).fails_with("en, es");
}

#[test]
fn each_shell_gets_completions_for_commands_and_flags() {
    let project = Project::empty();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = project.run(["completions", shell]).exits(0).stdout;
        assert!(
            script.contains("validate") && script.contains("deny-warnings"),
            "{shell}"
        );
    }
    project.run(["completions", "sh"]).fails_with("bash");
}
