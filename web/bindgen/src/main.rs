//! Runs wasm-bindgen, and packs the result as XZ: `liege-bindgen WASM FOLDER`.
//!
//! wasm-bindgen's own command line must be installed in just the version that `Cargo.lock` has, and
//! brings a web server and a TLS client with it.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Result, bail};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let [wasm, folder] = &arguments[..] else {
        bail!("usage: liege-bindgen WASM FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true);
    bindgen
        .remove_name_section(true)
        .remove_producers_section(true);
    bindgen.omit_default_module_path(true).generate(folder)?;

    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut packed = XzWriter::new(File::create(folder.join("liege_web_bg.wasm.xz"))?, options)?;
    std::io::copy(
        &mut File::open(folder.join("liege_web_bg.wasm"))?,
        &mut packed,
    )?;
    packed.finish()?;
    Ok(())
}
