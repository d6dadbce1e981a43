//! The editor embeds every file in `presets`, so a new one must start a build.

fn main() {
    println!("cargo::rerun-if-changed=presets");
}
