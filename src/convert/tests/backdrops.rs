//! Animations that an effect is fitted to.

use super::*;
use crate::convert::{guess_grid, read_animation};
use image::Rgba;

/// A row of frames. Each has a dot in its middle, whose red is the frame's number.
fn strip(frames: u32, [width, height]: [u32; 2]) -> RgbaImage {
    RgbaImage::from_fn(frames * width, height, |x, y| {
        let is_dot = (x % width).abs_diff(width / 2) < 2 && y.abs_diff(height / 2) < 2;
        Rgba([(x / width) as u8, 0, 0, if is_dot { 255 } else { 0 }])
    })
}

#[test]
fn a_sheets_grid_is_guessed() {
    let guess = |image: RgbaImage| guess_grid(image.dimensions().into(), |[x, y]| image[(x, y)][3]);
    assert_eq!(guess(strip(8, [32, 32])), Some([8, 1]));
    assert_eq!(guess(strip(5, [24, 40])), Some([5, 1]));
    assert_eq!(guess(RgbaImage::from_pixel(2048, 256, Rgba([255; 4]))), Some([8, 1]));
    assert_eq!(guess(strip(1, [32, 32])), None);
}

#[test]
fn aseprites_frames_keep_their_order_their_times_and_their_trimmed_places() {
    let folder = Folder::new();
    strip(11, [8, 8]).save(folder.path("hero.png")).unwrap();
    let cell = |n: u32| {
        format!(
            r#""hero {n}.aseprite": {{"frame": {{"x": {}, "y": 0, "w": 8, "h": 8}}, "duration": {},
            "spriteSourceSize": {{"x": 3, "y": 1, "w": 8, "h": 8}}, "sourceSize": {{"w": 16, "h": 12}}}}"#,
            8 * n,
            50 + n
        )
    };
    let cells = (0..11).map(cell).collect::<Vec<_>>().join(",\r\n");
    let text = format!(
        "\u{feff}{{\"frames\": {{{cells}}}, \"meta\": {{\"image\": \"C:\\\\art\\\\hero.png\"}}}}"
    );
    let frames = read_animation(&*disk(), &folder.write("hero.json", text)).unwrap();
    assert_eq!(frames.len(), 11);
    for (frame, n) in frames.iter().zip(0..) {
        assert_eq!(
            (frame.image.dimensions(), frame.image[(7, 5)]),
            ((16, 12), Rgba([n, 0, 0, 255]))
        );
        assert_eq!(frame.seconds, Some(f64::from(50 + n) / 1000.0));
    }
    fs::remove_file(folder.path("hero.png")).unwrap();
    let error = read_animation(&*disk(), &folder.path("hero.json")).err().unwrap().to_string();
    assert_says(&error, "hero.png: cannot read it");
}

#[test]
fn a_gif_gives_its_frames_and_their_times() {
    let folder = Folder::new();
    let dot = preset(
        "duration: 0.4, looping: true, emitters: [(emission: (rate: 20), shape: Edge(length: 30))]",
    );
    folder.export(&dot, &Settings { fps: 10.0, ..settings(Format::Gif) }, "a.gif").unwrap();
    let frames = read_animation(&*disk(), &folder.path("a.gif")).unwrap();
    assert_eq!(frames.iter().map(|frame| frame.seconds).collect::<Vec<_>>(), [Some(0.1); 4]);
    let cut = folder.write("cut.gif", &fs::read(folder.path("a.gif")).unwrap()[..40]);
    assert_says(&read_animation(&*disk(), &cut).err().unwrap().to_string(), "cut.gif");
}
