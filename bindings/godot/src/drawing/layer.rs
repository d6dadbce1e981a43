//! One batch. Its bytes go into a texture as they are, and a row of blank quads reads them there.
//! So the CPU converts nothing, and sprites and triangles are drawn in the same way.

use super::shared;
use arcspark::{Batch, Blend, Instance, Vertex};
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;

/// The quads in one row of the texture, which keeps it within the 2048 pixels that all devices allow.
const QUADS_IN_ROW: usize = 128;
/// Godot would cull by the blank quads, which are not where the particles are.
const EVERYWHERE: Rect2 = Rect2::new(Vector2::splat(-1e8), Vector2::splat(2e8));

pub struct Layer {
    item: Rid,
    material: Rid,
    records: Rid,
    /// What the quads and the texture were made for.
    room: Option<Room>,
    is_visible: bool,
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
            && (need.quads..=need.quads.max(16) * 2).contains(&self.quads)
    }

    fn image(self, records: &[u8]) -> Variant {
        let mut bytes = PackedByteArray::new();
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
        let (item, material) = (server.canvas_item_create(), server.material_create());
        server.canvas_item_set_parent(item, node.get_canvas_item());
        // Below zero, so that the node's children are drawn over it.
        server.canvas_item_set_draw_index(item, i32::MIN + index as i32);
        server.canvas_item_set_custom_rect_ex(item, true).rect(EVERYWHERE).done();
        server.canvas_item_set_material(item, material);
        Self { item, material, records: Rid::Invalid, room: None, is_visible: true }
    }

    pub fn show(&mut self, node: &Gd<Node2D>, repeated_from: Option<Vector2>, batch: &Batch<'_>) {
        let (records, record_bytes): (&[u8], _) = match batch.instances() {
            [] => (bytemuck::cast_slice(batch.mesh()), size_of::<[Vertex; 3]>()),
            sprites => (bytemuck::cast_slice(sprites), size_of::<Instance>()),
        };
        let count = records.len() / record_bytes;
        let is_screen = batch.blend() == Blend::Screen;
        let need = Room { quads: count.next_power_of_two().max(16), record_bytes, is_screen };
        let mut server = RenderingServer::singleton();
        match self.room.filter(|room| room.suits(need)) {
            Some(room) => {
                _ = server.call("texture_2d_update", vslice![self.records, room.image(records), 0])
            }
            None => self.make_room(need, records),
        }
        server.material_set_shader(self.material, shared::shader(batch.blend()));
        // The way that Screen is drawn would apply the nodes' colour twice, so the shader takes it over.
        let taken = if is_screen { inherited_color(node) } else { Color::WHITE };
        let [r, g, b] = [taken.r, taken.g, taken.b].map(|channel| 1.0 / channel.max(1e-4));
        server.canvas_item_set_self_modulate(self.item, Color::from_rgb(r, g, b));
        let [columns, rows] = batch.grid().map(u32::cast_signed);
        for (name, value) in [
            ("records", self.records.to_variant()),
            ("record_texels", (record_bytes as i64 / 4).to_variant()),
            ("count", (count as i64).to_variant()),
            ("image", shared::uploaded(batch.texture()).to_variant()),
            ("grid", Vector2i::new(columns, rows).to_variant()),
            ("taken_color", Vector3::new(taken.r, taken.g, taken.b).to_variant()),
            ("is_repeated", repeated_from.is_some().to_variant()),
            ("node_origin", repeated_from.unwrap_or_default().to_variant()),
            ("is_nearest", batch.is_nearest().to_variant()),
        ] {
            server.material_set_param(self.material, name, &value);
        }
        server.canvas_item_set_light_mask(self.item, node.get_light_mask());
        self.set_visible(true);
    }

    fn make_room(&mut self, room: Room, records: &[u8]) {
        let mut server = RenderingServer::singleton();
        self.free_records();
        (self.records, self.room) = (shared::new_texture(&room.image(records)), Some(room));
        server.canvas_item_clear(self.item);
        let quads =
            (0..room.quads).map(|n| Rect2::new(Vector2::new(2.0 * n as f32, 0.0), Vector2::ONE));
        if room.is_screen {
            // No material of Godot's has this blend. Its rectangles for subpixel text do.
            let (any_texture, texel) = (self.records, Rect2::new(Vector2::ZERO, Vector2::ONE));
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
