//! Decides which kernels are inlined, and watches the presets that the editor embeds.

fn main() {
    println!("cargo::rerun-if-changed=presets");
    println!("cargo::rustc-check-cfg=cfg(optimised, fused)");
    let is = |name: &str, value: &str| std::env::var(name).is_ok_and(|found| found == value);
    // Without the optimiser, each inlined copy takes its own room on the stack, megabytes in all.
    if !is("OPT_LEVEL", "0") {
        println!("cargo::rustc-cfg=optimised");
        // WebAssembly has one instruction set, so copies of large kernels would only add bytes.
        if !is("CARGO_CFG_TARGET_ARCH", "wasm32") {
            println!("cargo::rustc-cfg=fused");
        }
    }
}
