//! Draws players with macroquad. This file is all that an engine needs.

use arcspark::{Blend, DrawList, DrawSettings, Page, Player};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, MipmapFilterMode};
use macroquad::prelude::*;
use std::collections::HashMap;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Model;
uniform mat4 Projection;
varying highp vec2 uv;
varying mediump vec4 color;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    uv = texcoord;
    color = color0 / 255.0;
}";

const FRAGMENT_SHADER: &str = "#version 100
varying highp vec2 uv;
varying mediump vec4 color;
uniform sampler2D Texture;
void main() {
    gl_FragColor = texture2D(Texture, uv) * color;
}";

/// macroquad takes fewer than 5,000 indices at a time.
const MAX_VERTICES: usize = 3 * 1600;

pub struct Painter {
    materials: HashMap<Blend, Material>,
    list: DrawList,
    /// By a page's id and its count of patches, and by whether it is pixel art.
    textures: HashMap<(u64, usize, bool), Texture2D>,
    mesh: Mesh,
}

impl Painter {
    pub fn new() -> Result<Self, macroquad::Error> {
        use BlendFactor::{One, OneMinusValue, Value};
        use BlendValue::{DestinationColor, SourceAlpha, SourceColor};
        let mut materials = HashMap::new();
        for (blend, source, behind) in [
            (Blend::Normal, One, OneMinusValue(SourceAlpha)),
            (Blend::Multiply, Value(DestinationColor), OneMinusValue(SourceAlpha)),
            (Blend::Screen, One, OneMinusValue(SourceColor)),
        ] {
            let color_blend = Some(BlendState::new(Equation::Add, source, behind));
            let pipeline_params = PipelineParams { color_blend, ..Default::default() };
            let shader = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
            let settings = MaterialParams { pipeline_params, ..Default::default() };
            materials.insert(blend, load_material(shader, settings)?);
        }
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Ok(Self { materials, list: DrawList::new(), textures: HashMap::new(), mesh })
    }

    pub fn draw(&mut self, player: &mut Player) {
        self.draw_all([player]);
    }

    /// Back to front. They share a draw call.
    pub fn draw_all<'a>(&mut self, players: impl IntoIterator<Item = &'a mut Player>) {
        let Self { materials, list, textures, mesh } = self;
        list.clear();
        for player in players {
            list.add(player, &DrawSettings::default());
        }
        let key = |page: &Page, nearest: bool| (page.id(), page.patch_count(), nearest);
        textures.retain(|known, _| list.pages().iter().any(|page| key(page, known.2) == *known));
        for command in list.commands() {
            gl_use_material(&materials[&command.blend]);
            let page = &list.pages()[command.page];
            let nearest = command.nearest;
            let uploaded =
                textures.entry(key(page, nearest)).or_insert_with(|| upload(page, nearest));
            mesh.texture = Some(uploaded.clone());
            for corners in list.vertices()[command.vertices.clone()].chunks(MAX_VERTICES) {
                mesh.vertices.extend(corners.iter().map(|corner| Vertex {
                    position: Vec2::from(corner.position).extend(0.0),
                    uv: corner.uv.into(),
                    color: corner.color,
                    normal: Vec4::ZERO,
                }));
                mesh.indices.extend(0..corners.len() as u16);
                draw_mesh(mesh);
                mesh.vertices.clear();
                mesh.indices.clear();
            }
        }
        gl_use_default_material();
    }
}

fn upload(page: &Page, nearest: bool) -> Texture2D {
    let full = page.mip_levels().swap_remove(0);
    let [width, height] = full.size.map(|side| side as u16);
    let uploaded = Texture2D::from_rgba8(width, height, full.pixels.as_flattened());
    if nearest {
        uploaded.set_filter(FilterMode::Nearest);
    } else {
        let id = uploaded.raw_miniquad_id();
        // SAFETY: nothing else in macroquad is called while this is held.
        #[expect(unsafe_code, reason = "macroquad has no other way to mipmaps")]
        let gl = unsafe { get_internal_gl() }.quad_context;
        gl.texture_generate_mipmaps(id);
        gl.texture_set_min_filter(id, FilterMode::Linear, MipmapFilterMode::Linear);
    }
    uploaded
}
