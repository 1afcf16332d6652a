//! Sets `cfg(corpus)` when the corpus of real Vassal files is there.

fn main() {
    // The tests that need other people's files are reported as ignored when those are not there.
    println!("cargo::rustc-check-cfg=cfg(corpus)");
    println!("cargo::rerun-if-env-changed=LIEGE_CORPUS");
    if std::env::var_os("LIEGE_CORPUS").is_some_and(|path| !path.is_empty()) {
        println!("cargo::rustc-cfg=corpus");
    }
}
