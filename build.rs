//! Decides whether kernels are inlined, watches the presets that the editor embeds, and gives the
//! programs their icon and their stack on Windows.

fn main() {
    println!("cargo::rerun-if-changed=presets");
    println!("cargo::rustc-check-cfg=cfg(optimised, roomy)");
    println!("cargo::rustc-check-cfg=cfg(disable_dispatch_avx2, disable_dispatch_avx512)");

    let is = |name, value| std::env::var(name).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_ENV", "msvc") && is("CARGO_FEATURE_EDITOR", "1") {
        let root = std::env::var("CARGO_MANIFEST_DIR").unwrap_or_default();
        println!("cargo::rustc-link-arg-bins={root}/assets/icon.res");
        // As much as Linux and macOS give, which the limits on nesting count on.
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }

    // Without the optimiser, each inlined copy takes its own room on the stack, megabytes in all.
    // At level 1, which tests use, the copies would take many minutes to compile.
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0" && level != "1") {
        println!("cargo::rustc-cfg=optimised");
        // A web page has no room for a copy of the largest kernels at each use.
        if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| !family.contains("wasm")) {
            println!("cargo::rustc-cfg=roomy");
        }
    }
}
