//! The header is committed, so that C programmers can read it without building anything.

#[test]
fn the_header_is_up_to_date() {
    let config = cbindgen::Config::from_file("cbindgen.toml").expect("a valid cbindgen.toml");
    let builder = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs");
    let mut generated = Vec::new();
    builder.generate().expect("sources that cbindgen can read").write(&mut generated);
    let header = "include/arcspark.h";
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(header, &generated).expect("a writable header");
    }
    let committed = std::fs::read(header).expect("a header");
    assert!(
        committed == generated,
        "{header} is stale: run UPDATE_HEADER=1 cargo test -p arcspark-c"
    );
}
