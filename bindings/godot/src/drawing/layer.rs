//! One draw command. Its bytes go into a texture as they are, and a row of blank quads reads them there.
//! So the CPU converts nothing, and sprites and triangles are drawn in the same way.

use super::pages::{Pages, Upload};
use super::shared;
use arcspark::{Blend, DrawCommand, Instance, InstancedSprites, Vertex};
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use std::sync::Arc;

/// The quads in one row of the texture, which keeps it within the 2048 pixels that all devices allow.
const QUADS_IN_ROW: usize = 128;
const FEWEST_QUADS: usize = 32;
/// Godot would cull by the blank quads, which are not where the particles are.
const EVERYWHERE: Rect2 = Rect2::new(Vector2::splat(-1e8), Vector2::splat(2e8));

pub struct Layer {
    item: Rid,
    material: Rid,
    records: Rid,
    /// What the quads and the texture were made for.
    room: Option<Room>,
    is_visible: bool,
    /// What Godot was last told, and the page that it then draws with.
    look: Option<(Look, Arc<Upload>)>,
}

/// All but the records. It seldom changes.
#[derive(Clone, PartialEq)]
struct Look {
    blend: Blend,
    nearest: bool,
    page: Rid,
    sprites: Option<InstancedSprites>,
    taken_color: Color,
    repeated_from: Option<Vector2>,
    light_mask: i32,
}

#[derive(Clone, Copy)]
struct Room {
    quads: usize,
    record_bytes: usize,
    is_screen: bool,
}

impl Room {
    /// It is made again only when the count has doubled or fallen to a quarter.
    fn suits(self, need: Self) -> bool {
        (self.record_bytes, self.is_screen) == (need.record_bytes, need.is_screen)
            && (need.quads..=need.quads * 2).contains(&self.quads)
    }

    fn image(self, records: &[u8]) -> Variant {
        let mut bytes = PackedByteArray::new();
        // A record of zeros draws nothing.
        bytes.resize(self.quads * self.record_bytes);
        bytes.as_mut_slice()[..records.len()].copy_from_slice(records);
        let in_row = self.quads.min(QUADS_IN_ROW);
        let size = [in_row * self.record_bytes / 4, self.quads / in_row];
        shared::image(size.map(|side| side as u32), false, &bytes)
    }
}

impl Layer {
    pub fn new(node: &Gd<Node2D>, index: usize) -> Self {
        let mut server = RenderingServer::singleton();
        let item = server.canvas_item_create();
        let material = server.material_create();
        server.canvas_item_set_parent(item, node.get_canvas_item());
        // Below zero, so that the node's children are drawn over it.
        server.canvas_item_set_draw_index(item, i32::MIN + index as i32);
        server.canvas_item_set_custom_rect_ex(item, true).rect(EVERYWHERE).done();
        server.canvas_item_set_material(item, material);
        Self { item, material, records: Rid::Invalid, room: None, is_visible: true, look: None }
    }

    pub fn show(
        &mut self,
        node: &Gd<Node2D>,
        repeated_from: Option<Vector2>,
        pages: &Pages,
        command: &DrawCommand,
    ) {
        let (records, record_bytes): (&[u8], _) = match &command.sprites {
            Some(sprites) => {
                let instances = &pages.list.instances()[sprites.instances.clone()];
                (bytemuck::cast_slice(instances), size_of::<Instance>())
            }
            None => {
                let vertices = &pages.list.vertices()[command.vertices.clone()];
                (bytemuck::cast_slice(vertices), size_of::<[Vertex; 3]>())
            }
        };
        let count = records.len() / record_bytes;
        let is_screen = command.blend == Blend::Screen;
        let need =
            Room { quads: count.next_power_of_two().max(FEWEST_QUADS), record_bytes, is_screen };
        let mut server = RenderingServer::singleton();
        match self.room.filter(|room| room.suits(need)) {
            Some(room) => {
                _ = server.call("texture_2d_update", vslice![self.records, room.image(records), 0])
            }
            None => self.make_room(need, records),
        }
        let mut sprites = command.sprites.clone();
        if let Some(sprites) = &mut sprites {
            sprites.instances = 0..0;
        }
        let upload = &pages.uploads[command.page];
        let look = Look {
            blend: command.blend,
            nearest: command.nearest,
            page: upload.texture,
            sprites,
            // The way that Screen is drawn would apply the nodes' colour twice, so the shader takes it over.
            taken_color: if is_screen { inherited_color(node) } else { Color::WHITE },
            repeated_from,
            light_mask: node.get_light_mask(),
        };
        if self.look.as_ref().is_none_or(|(known, _)| *known != look) {
            self.apply(&look, upload);
            self.look = Some((look, upload.clone()));
        }
        self.set_visible(true);
    }

    fn apply(&self, look: &Look, upload: &Upload) {
        let mut server = RenderingServer::singleton();
        server.material_set_shader(self.material, shared::shader(look.blend));
        let Color { r, g, b, .. } = look.taken_color;
        let [red, green, blue] = [r, g, b].map(|channel| 1.0 / channel.max(1e-4));
        server.canvas_item_set_self_modulate(self.item, Color::from_rgb(red, green, blue));
        server.canvas_item_set_light_mask(self.item, look.light_mask);
        let mut set =
            |name: &str, value: Variant| server.material_set_param(self.material, name, &value);
        set("image", look.page.to_variant());
        set("last_level", f64::from(upload.last_level).to_variant());
        set("is_nearest", look.nearest.to_variant());
        set("taken_color", Vector3::new(r, g, b).to_variant());
        set("is_repeated", look.repeated_from.is_some().to_variant());
        set("node_origin", look.repeated_from.unwrap_or_default().to_variant());
        set("columns", look.sprites.as_ref().map_or(0, |it| it.columns.cast_signed()).to_variant());
        if let Some(sprites) = &look.sprites {
            set("first_frame", Vector2::from_array(sprites.corner).to_variant());
            set("frame_size", Vector2::from_array(sprites.frame_size).to_variant());
            set("sprite_tint", Vector4::from_array(sprites.tint).to_variant());
        }
    }

    fn make_room(&mut self, room: Room, records: &[u8]) {
        let mut server = RenderingServer::singleton();
        self.free_records();
        self.records = shared::new_texture(&room.image(records));
        self.room = Some(room);
        server.material_set_param(self.material, "records", &self.records.to_variant());
        server.canvas_item_clear(self.item);
        let quads =
            (0..room.quads).map(|n| Rect2::new(Vector2::new(2.0 * n as f32, 0.0), Vector2::ONE));
        if room.is_screen {
            // No material of Godot's has this blend. Its rectangles for subpixel text do.
            let any_texture = self.records;
            let texel = Rect2::new(Vector2::ZERO, Vector2::ONE);
            for quad in quads {
                server.canvas_item_add_lcd_texture_rect_region(
                    self.item,
                    quad,
                    any_texture,
                    texel,
                    Color::WHITE,
                );
            }
        } else {
            let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::DOWN, Vector2::ONE];
            let points = quads.flat_map(|quad| corners.map(|corner| quad.position + corner));
            let indices =
                (0..room.quads as i32).flat_map(|n| [0, 1, 2, 2, 1, 3].map(|i| 4 * n + i));
            let white = [Color::WHITE].into();
            server.canvas_item_add_triangle_array(
                self.item,
                &indices.collect(),
                &points.collect(),
                &white,
            );
        }
    }

    pub fn hide(&mut self) {
        self.set_visible(false);
    }

    fn set_visible(&mut self, visible: bool) {
        if std::mem::replace(&mut self.is_visible, visible) != visible {
            RenderingServer::singleton().canvas_item_set_visible(self.item, visible);
        }
    }

    fn free_records(&mut self) {
        if self.records.is_valid() {
            RenderingServer::singleton().free_rid(self.records);
        }
    }
}

fn inherited_color(node: &Gd<Node2D>) -> Color {
    let parent = |item: &Gd<CanvasItem>| {
        item.get_parent().filter(|_| !item.is_set_as_top_level())?.try_cast().ok()
    };
    let items = std::iter::successors(Some(node.clone().upcast()), parent);
    items.fold(Color::WHITE, |color, item| color * item.get_modulate())
}

impl Drop for Layer {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.item);
        RenderingServer::singleton().free_rid(self.material);
        self.free_records();
    }
}
