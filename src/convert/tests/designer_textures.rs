//! Where a `.plist` or `.pex` gets its texture from.

use super::samples::{Design, embedded, encoded, gzip, picture, png};
use super::*;
use crate::effect::Image;
use image::ImageFormat;

fn texture(effect: &Imported) -> RgbaImage {
    let Image::File(name) = &effect.preset.emitters[0].sprite.image else {
        panic!("no texture: {:?}", texts(&effect.notes))
    };
    image::load_from_memory_with_format(&effect.preset.files[name].0, ImageFormat::Png)
        .unwrap()
        .into_rgba8()
}

/// As Particle Designer writes one: big-endian, uncompressed, and with straight alpha.
fn tiff(image: &RgbaImage, stated_side: u16) -> Vec<u8> {
    let side = stated_side;
    let length = image.len() as u16;
    // Width, height, bits, compression, RGB, the strip's start, samples, its rows and its length.
    let tags = [(256, side), (257, side), (258, 8), (259, 1), (262, 2), (273, 8), (277, 4)];
    let tags = [&tags[..], &[(278, side), (279, length), (338, 2)]].concat();
    let entries = tags.iter().flat_map(|&(tag, value)| [tag, 3, 0, 1, value, 0]);
    let table = [tags.len() as u16].into_iter().chain(entries).chain([0, 0]);
    let head = [*b"MM", [0, 42], [0, 0], (8 + length).to_be_bytes()].concat();
    [head, image.to_vec(), table.flat_map(u16::to_be_bytes).collect()].concat()
}

#[test]
fn embedded_data_is_known_by_its_magic_bytes() {
    let image = picture(4, 4);
    let png = encoded(&image, ImageFormat::Png);
    let tiff = tiff(&image, 4);
    for file in [gzip(&png), gzip(&tiff), tiff, png] {
        let design = Design::new("textureFileName=a.png blendFuncSource=1").with(&embedded(&file));
        let data = &design.0["textureImageData"];
        let wrapped =
            design.plist().replace(data, &format!("\n\t{}\n\t{}\n", &data[..8], &data[8..]));
        assert_eq!(texture(&import("a.plist", wrapped)), image);
        assert_eq!(texture(&import("a.plist", design.binary_plist())), image);
        assert_eq!(texture(&import("a.pex", design.pex())), image);
    }
}

#[test]
fn cocos_prefers_the_file_beside_it_and_particle_designer_the_data() {
    let folder = Folder::new();
    folder.write("dot.png", png(2, 2));
    for name in ["dot.png", "DOT.Png", "art/fx/dot.png", "C:\\art\\dot.png"] {
        let design = Design::new(&format!("textureFileName={name} yCoordFlipped=1"));
        let both = design.clone().with(&embedded(&png(3, 3)));
        let side = |name, text| texture(&folder.import(name, text).unwrap()[0]).width();
        assert_eq!(side("a.plist", both.plist()), 2);
        assert_eq!(side("a.pex", both.pex()), 3);
        assert_eq!(side("a.pex", design.with("textureImageData=").pex()), 2);
    }
}

#[test]
fn a_source_factor_of_alpha_counts_the_textures_alpha_twice_but_not_in_creator() {
    let half = encoded(&RgbaImage::from_pixel(4, 4, [255, 255, 255, 128].into()), ImageFormat::Png);
    // White of alpha 128 on a background of 100.
    let cases = [
        ("a.plist", "blendFuncDestination=1", 164),
        ("a.plist", "", 114),
        ("a.pex", "blendFuncDestination=1", 164),
        ("a.pex", "blendFuncDestination=1 yCoordFlipped=1", 164),
        ("a.plist", "blendFuncSource=1", 178),
        ("a.plist", "blendFuncSource=1 blendFuncDestination=1", 228),
        ("a.plist", "blendFuncDestination=1 spriteFrameUuid=abc", 228),
    ];
    for (name, keys, expected) in cases {
        let design = Design::new(keys).with(&embedded(&half));
        let preset =
            import(name, if name == "a.pex" { design.pex() } else { design.plist() }).preset;
        let size = Some([2, 2]);
        let background = Some(crate::values::Rgb([100; 3]));
        let settings = Settings { end: Some(0.01), size, background, ..Settings::default() };
        let level = frames(&preset, &settings).0[0].get_pixel(0, 0)[0];
        assert!(level.abs_diff(expected) <= 1, "{name} {keys}: {level}");
    }
}

#[test]
fn a_damaged_or_missing_texture_gives_a_warning_and_the_glow() {
    let stream = gzip(&png(8, 8));
    let cases = [
        (String::new(), "no texture"),
        ("textureFileName= textureImageData=".into(), "no texture"),
        ("textureFileName=gone.png".into(), "gone.png"),
        ("textureImageData=not*Base64".into(), "Base64 is damaged"),
        (embedded(&stream[..stream.len() / 2]), "damaged"),
        (embedded(&gzip(b"words")), "embedded texture"),
    ];
    for (keys, cause) in cases {
        let effect = import("a.plist", Design::new(&keys).plist());
        assert_eq!(effect.preset.emitters[0].sprite.image, Image::Builtin("glow".into()));
        assert_noted(&texts(&effect.notes), cause);
        assert_noted(&texts(&effect.notes), "the glow stands in");
    }
}

#[test]
fn a_texture_that_would_inflate_hugely_is_refused() {
    // After a full flush, a deflate block can be repeated: here to four gibibytes of zeros.
    let mut deflater = flate2::Compress::new(flate2::Compression::best(), false);
    let mut block = Vec::with_capacity(1 << 16);
    deflater.compress_vec(&vec![0; 1 << 20], &mut block, flate2::FlushCompress::Full).unwrap();
    let bomb = [&gzip(b"")[..10], &block.repeat(4096)].concat();
    for file in [bomb, tiff(&picture(4, 4), 60_000), tiff(&picture(4, 4), 16_000)] {
        let plist = Design::new(&embedded(&file)).plist();
        assert_noted(&texts(&import("a.plist", plist).notes), "limit");
    }
}

#[test]
fn only_starling_keeps_the_shape_of_an_oblong_texture() {
    for sizes in ["finishParticleSize=20", "startParticleSizeVariance=4"] {
        let design = Design::new(sizes).with(&embedded(&png(8, 4)));
        let shape = |effect: Imported| {
            let [width, height] = at(&effect.preset, 0.5)[0].size;
            width / height
        };
        let shapes =
            [shape(import("a.plist", design.plist())), shape(import("a.pex", design.pex()))];
        assert_near(shapes, [1.0, 2.0], 0.001);
    }
}
