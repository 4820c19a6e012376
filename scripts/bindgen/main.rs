//! Writes the JavaScript and the types of a wasm module: `motionlab-bindgen MODULE FOLDER`.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &words[..] else { bail!("Usage: motionlab-bindgen MODULE FOLDER") };
    let mut output = Bindgen::new()
        .input_path(module)
        .bundler(true)?
        .typescript(true)
        .out_name("bindings")
        .generate_output()?;

    // The only mutable globals are two stack pointers: Rust's, and wasm-bindgen's for borrowed JavaScript values.
    // A trap skips the code that pops those stacks, so www/api/runtime/guard.ts puts the pointers back.
    let wasm = output.wasm_mut();
    for (number, global) in wasm.globals.iter().filter(|global| global.mutable).enumerate() {
        wasm.exports.add(&format!("__stack_pointer_{number}"), global.id());
    }
    output.emit(folder)
}
