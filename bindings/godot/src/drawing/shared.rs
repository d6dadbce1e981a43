//! The shaders that all nodes share, and how an image is made.

use arcspark::Blend;
use godot::classes::{ClassDb, RenderingServer};
use godot::prelude::*;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

fn shaders() -> MutexGuard<'static, BTreeMap<u8, Rid>> {
    static SHADERS: Mutex<BTreeMap<u8, Rid>> = Mutex::new(BTreeMap::new());
    SHADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn free_shared() {
    for shader in std::mem::take(&mut *shaders()).into_values() {
        RenderingServer::singleton().free_rid(shader);
    }
}

pub fn shader(blend: Blend) -> Rid {
    // Only Normal is matter that lights fall on. Screen gets its blend from the way it is drawn.
    let (number, modes) = match blend {
        Blend::Add => (1, "blend_premul_alpha, unshaded"),
        Blend::Multiply => (2, "blend_mul, unshaded"),
        Blend::Screen => (3, "blend_premul_alpha, unshaded"),
        _ => (0, "blend_premul_alpha"),
    };
    *shaders().entry(number).or_insert_with(|| {
        let body = include_str!("particles.gdshaderinc");
        let code = format!(
            "shader_type canvas_item;\nrender_mode skip_vertex_transform, {modes};\n\
             const int BLEND = {number};\n{body}"
        );
        let mut server = RenderingServer::singleton();
        let shader = server.shader_create();
        server.shader_set_code(shader, &code);
        shader
    })
}

/// `Image` is not among the core classes that the `godot` crate binds, so it is called by name.
pub fn image([width, height]: [u32; 2], has_mips: bool, rgba: &PackedByteArray) -> Variant {
    const FORMAT_RGBA8: i32 = 5;
    let arguments = vslice![width, height, has_mips, FORMAT_RGBA8, *rgba];
    ClassDb::singleton().class_call_static("Image", "create_from_data", arguments)
}

pub fn new_texture(image: &Variant) -> Rid {
    RenderingServer::singleton().call("texture_2d_create", std::slice::from_ref(image)).to()
}
