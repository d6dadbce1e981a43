//! The kinds of picture and palette that can be opened.

use super::*;
use crate::convert::read_palette;
use crate::runtime::Texture;
use image::{ImageEncoder, ImageFormat, Rgba};

fn encoded(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn stripes() -> RgbaImage {
    RgbaImage::from_fn(3, 2, |x, _| {
        Rgba([[255, 0, 0, 255], [0, 16, 255, 200], [9, 9, 9, 1]][x as usize])
    })
}

#[test]
fn webp_is_read_tiff_is_warned_of_and_the_rest_list_what_works() {
    let [webp, tiff] = [ImageFormat::WebP, ImageFormat::Tiff]
        .map(|format| Texture::decode(&encoded(&stripes(), format)).unwrap());
    assert_eq!((webp.rgba(), webp.warning()), (&stripes().into_raw()[..], None));
    assert_says(&tiff.warning().unwrap().to_string(), "games cannot read TIFF");
    for other in [&b"BM and so on"[..], b"no picture at all"] {
        assert_says(&Texture::decode(other).unwrap_err().to_string(), "PNG, JPEG or WebP");
    }
}

#[test]
fn a_photo_is_turned_by_its_tag() {
    let mut file = Vec::new();
    let dark_left = (0..32 * 16).map(|n| if n % 32 < 16 { 0 } else { 255 }).collect::<Vec<u8>>();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut file);
    // One Exif entry: an orientation of 6, which is a quarter turn clockwise.
    encoder
        .set_exif_metadata(
            b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".into(),
        )
        .unwrap();
    encoder.write_image(&dark_left, 32, 16, image::ExtendedColorType::L8).unwrap();
    let texture = Texture::decode(&file).unwrap();
    assert_eq!(
        (texture.size(), texture.pixel([8, 4])[0] < 9, texture.pixel([8, 28])[0] > 246),
        ([16, 32], true, true)
    );
}

#[test]
fn palettes_are_read_as_people_save_them() {
    let folder = Folder::new();
    let read = |name, bytes: &[u8]| {
        let colors =
            read_palette(&*disk(), &folder.write(name, bytes)).map_err(|cause| cause.to_string());
        colors.map(|colors| colors.into_iter().map(String::from).collect::<Vec<_>>().join(" "))
    };
    for (name, bytes) in [
        ("a.hex", &b"\xef\xbb\xbfFF0000\r\n\r\n; blue\r\n#0010ff \r\nff0000"[..]),
        (
            "a.GPL",
            b"GIMP Palette\nName: Caf\xe9\nColumns: 2\n#\n255   0   0\tRed 1\r\n  0  16 255\n",
        ),
        ("a.png", &encoded(&stripes(), ImageFormat::Png)),
    ] {
        assert_eq!(read(name, bytes).unwrap(), "#ff0000 #0010ff", "{name}");
    }
    assert_says(
        &read("b.gpl", b"GIMP Palette\n0 0 0\n0 300 0").unwrap_err(),
        "b.gpl: line 3: \"0 300 0\" is not a color",
    );
    assert_says(&read("b.hex", b"\n").unwrap_err(), "no colors");
    let photo = RgbaImage::from_fn(64, 64, |x, y| Rgba([4 * x as u8, 4 * y as u8, 0, 255]));
    assert_eq!(read("b.png", &encoded(&photo, ImageFormat::Png)).unwrap().split(' ').count(), 32);
}

/// A TIFF of two pixels, the second stored as its difference from the first.
fn tiff(extra_sample: u8, [first, second]: [[u8; 4]; 2]) -> Vec<u8> {
    let tags = [
        (256, 2),
        (257, 1),
        (258, 8),
        (259, 1),
        (262, 2),
        (273, 8),
        (277, 4),
        (279, 8),
        (317, 2),
        (338_u16, extra_sample),
    ];
    let mut file = b"II*\0\x10\0\0\0".to_vec();
    file.extend(first);
    file.extend((0..4).map(|channel| second[channel].wrapping_sub(first[channel])));
    file.extend([tags.len() as u8, 0]);
    for (tag, value) in tags {
        file.extend(tag.to_le_bytes());
        file.extend([3, 0, 1, 0, 0, 0, value, 0, 0, 0]);
    }
    file.extend([0; 4]);
    file
}

#[test]
fn a_tiffs_fourth_channel_is_its_alpha_however_it_is_labelled() {
    let straight = [[255, 100, 0, 51], [10, 20, 30, 255]];
    for (label, stored) in [(0, straight), (2, straight), (1, [[51, 20, 0, 51], straight[1]])] {
        assert_eq!(
            Texture::decode(&tiff(label, stored)).unwrap().rgba(),
            straight.concat(),
            "{label}"
        );
    }
}

#[test]
fn a_git_lfs_pointer_is_called_so() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 100\n";
    assert_says(&Texture::decode(pointer.as_bytes()).unwrap_err().to_string(), "Git LFS pointer");
    assert_says(&refusal("a.prefab", pointer), "Git LFS pointer");
}
