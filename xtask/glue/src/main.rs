//! Writes the JavaScript and the types for a compiled module: `glue MODULE.wasm FOLDER`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: glue MODULE FOLDER".into()) };
    let mut glue = wasm_bindgen_cli_support::Bindgen::new();
    glue.input_path(module).out_name("runtime").web(true)?.typescript(true);
    glue.omit_default_module_path(false).remove_name_section(true).remove_producers_section(true);
    Ok(glue.generate(folder)?)
}
