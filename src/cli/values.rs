//! The kinds of value that several commands take.

use crate::math::Ticks;
use crate::schema::limits;
use crate::values::Rgb;

pub fn parse_time(text: &str) -> Result<Ticks, String> {
    let last = Ticks::LAST.seconds();
    match text.trim().parse() {
        Ok(seconds) if (0.0..=last).contains(&seconds) => Ok(Ticks::from_seconds(seconds)),
        _ => Err(format!("expected seconds from 0 to the limit of {last}")),
    }
}

/// `None` is transparent.
#[derive(Clone)]
pub struct Background(pub Option<Rgb>);

pub fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse::<u64>().ok().filter(|side| *side > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w).zip(side(h)));
    let (width, height) = sides.ok_or("expected a width and a height, such as 640x360")?;
    let most = limits::IMAGE_SIDE;
    let area = limits::IMAGE_PIXELS;
    if width.max(height) > most.into() || width * height > area {
        return Err(format!(
            "past the limit of {most} px a side and {} megapixels",
            area / 1_000_000
        ));
    }
    Ok([width as u32, height as u32])
}

pub fn parse_background(text: &str) -> Result<Background, String> {
    Ok(Background(match text.to_lowercase().as_str() {
        "transparent" => None,
        "black" => Some(Rgb([0; 3])),
        "white" => Some(Rgb::WHITE),
        "grey" | "gray" => Some(Rgb([128; 3])),
        _ => Some(text.parse()?),
    }))
}
