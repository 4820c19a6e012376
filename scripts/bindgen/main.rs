//! Writes the JavaScript and the types of a wasm module: `motionlab-bindgen MODULE FOLDER`.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &words[..] else { bail!("Usage: motionlab-bindgen MODULE FOLDER") };
    Bindgen::new().input_path(module).bundler(true)?.typescript(true).out_name("bindings").generate(folder)
}
