//! Plays presets through Rust and prints every bit. `dump.c` and `dump.mjs` do the same.

#[path = "../../tests/frozen/script.rs"]
#[allow(dead_code)]
mod script;

use std::error::Error;
use std::io::{self, BufWriter, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(io::stdout().lock());
    for file in std::env::args().skip(1) {
        let moments = script::play(arcspark::load(&file)?.play())?;
        for line in moments.into_iter().flat_map(|(_, lines)| lines) {
            write!(out, "{file} {}", line.kind)?;
            line.words.iter().try_for_each(|word| write!(out, " {word:x}"))?;
            writeln!(out)?;
        }
    }
    Ok(out.flush()?)
}
