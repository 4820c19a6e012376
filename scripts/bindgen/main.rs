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

    // A trap skips the code that pops the stacks, so www/api/runtime/guard.ts puts their pointers back. They have no
    // names here, so every mutable global is exported. The others, such as the base of a thread's storage, do not
    // change once the instance has started.
    let wasm = output.wasm_mut();
    for (number, global) in wasm.globals.iter().filter(|global| global.mutable).enumerate() {
        wasm.exports.add(&format!("__stack_pointer_{number}"), global.id());
    }
    output.emit(folder)
}
