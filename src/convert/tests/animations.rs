//! GIF and APNG read back by a decoder, and the preview of an export.

use super::*;
use crate::convert::preview;
use crate::values::Rgb;
use image::AnimationDecoder;

fn small(format: Format) -> Settings {
    Settings { end: Some(0.5), size: Some([80, 60]), fit: true, ..settings(format) }
}

/// What a viewer shows at each frame, and the hundredths of a second that they take in all.
pub fn gif(preset: &Preset, settings: &Settings) -> (Vec<RgbaImage>, u16, Vec<String>) {
    let folder = Folder::new();
    let warnings = folder.export(preset, settings, "a.gif").unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(fs::File::open(folder.path("a.gif")).unwrap()).unwrap();
    let blank = RgbaImage::new(decoder.width().into(), decoder.height().into());
    let mut screen = blank.clone();
    let mut shown = Vec::new();
    let mut time = 0;
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let pixels = frame.buffer.to_vec();
        let patch = RgbaImage::from_raw(frame.width.into(), frame.height.into(), pixels).unwrap();
        image::imageops::overlay(&mut screen, &patch, frame.left.into(), frame.top.into());
        shown.push(screen.clone());
        time += frame.delay;
        if frame.dispose == gif::DisposalMethod::Background {
            screen = blank.clone();
        }
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    (shown, time, warnings)
}

#[test]
fn a_gif_is_close_to_its_frames_and_keeps_their_time() {
    let preset = shipped("explosion");
    let settings = Settings { background: Some(Rgb([10, 20, 30])), ..small(Format::Gif) };
    let (shown, time, _) = gif(&preset, &settings);
    let exact = frames(&preset, &settings).0;
    assert_eq!((shown.len(), time), (15, 50));
    for (shown, exact) in shown.iter().zip(&exact) {
        let misses = || shown.iter().zip(exact.iter()).map(|(a, b)| u32::from(a.abs_diff(*b)));
        assert!(misses().sum::<u32>() < exact.len() as u32 && misses().all(|miss| miss < 40));
        let mut pairs = shown.pixels().zip(exact.pixels());
        assert!(pairs.all(|(shown, exact)| exact.0 != [10, 20, 30, 255] || shown == exact));
    }
}

#[test]
fn a_transparent_gif_leaves_nothing_behind_and_says_what_it_cannot_do() {
    let preset = shipped("coins");
    let settings = Settings { fps: 60.0, ..small(Format::Gif) };
    let (shown, time, warnings) = gif(&preset, &settings);
    assert_eq!((shown.len(), time), (25, 50));
    assert_noted(&warnings, "50 frames a second");
    assert_noted(&warnings, "no partial transparency");
    let exact = frames(&preset, &Settings { fps: 50.0, ..settings }).0;
    let pairs = shown.iter().zip(&exact).flat_map(|(a, b)| a.pixels().zip(b.pixels()));
    assert!(pairs.filter(|(_, exact)| [0, 255].contains(&exact[3])).all(|(a, b)| a[3] == b[3]));
}

#[test]
fn an_apng_holds_its_frames_exactly() {
    let folder = Folder::new();
    let preset = shipped("explosion");
    let settings = small(Format::Apng);
    folder.export(&preset, &settings, "a.png").unwrap();
    let file = std::io::Cursor::new(fs::read(folder.path("a.png")).unwrap());
    let decoder = image::codecs::png::PngDecoder::new(file).unwrap().apng().unwrap();
    let found = decoder.into_frames().collect_frames().unwrap();
    assert!(found.iter().all(|frame| frame.delay().numer_denom_ms() == (100, 3)));
    assert!(found.iter().map(image::Frame::buffer).eq(&frames(&preset, &settings).0));
}

#[test]
fn no_frame_of_an_apng_is_too_short_for_a_browser() {
    let folder = Folder::new();
    let usual = Settings { end: Some(0.1), ..small(Format::Apng) };
    for settings in
        [Settings { fps: 100.0, ..usual.clone() }, Settings { frames: Some(20), ..usual }]
    {
        let warnings = folder.export(&shipped("coins"), &settings, "a.png").unwrap();
        assert_noted(&warnings, "90 frames a second");
        let file = std::io::Cursor::new(fs::read(folder.path("a.png")).unwrap());
        let decoder = image::codecs::png::PngDecoder::new(file).unwrap().apng().unwrap();
        let delays = decoder.into_frames().map(|frame| frame.unwrap().delay().numer_denom_ms());
        assert_eq!(
            delays.collect::<Vec<_>>(),
            vec![(100, 9); settings.frames.unwrap_or(9) as usize]
        );
    }
}

#[test]
fn a_preview_shows_what_would_be_written() {
    let preset = shipped("torch");
    let folder = Path::new("");
    let settings = Settings { seamless: true, fps: 5.0, ..small(Format::TexturePacker) };
    let whole = preview(&preset, &on_disk(folder), &settings, 512, &|_| true).unwrap();
    let pixels = whole.frames.iter().map(|frame| &frame.rgba);
    assert!(pixels.eq(frames(&preset, &settings).0.iter().map(|frame| frame.as_raw())));
    assert_eq!(texts(&whole.warnings), Folder::new().export(&preset, &settings, "a.png").unwrap());
    assert_says(&whole.summary.to_string(), "10 frames at 5 fps (2.00 s), 80×60, on a sheet of");

    let long = Settings { fps: 120.0, ..settings };
    let small = preview(&preset, &on_disk(folder), &long, 20, &|_| true).unwrap();
    assert_eq!(small.frames[0].size, [20, 15]);
    assert!((small.frames.len() as f64 * small.seconds_each - 2.0).abs() < 1e-9);
}
