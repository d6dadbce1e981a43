//! On macOS, a library would otherwise name the folder that it was built in.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libarcspark_godot.dylib");
    }
}
