//! Choosing an image, from thumbnails of the built-in ones or from a file.

use super::form::Form;
use super::{named, note, paint_text};
use crate::editor::requests::{FileAction, FilePurpose};
use crate::editor::theme::{self, Icon};
use crate::editor::words::{tr, tr_message, tr_name};
use crate::effect::Image;
use crate::runtime::Texture;
use crate::runtime::loading::BUILTINS;
use crate::schema::Field;
use eframe::egui::{
    self, Color32, ColorImage, Id, Popup, Rect, Role, Sense, TextureHandle, Ui, pos2, vec2,
};

/// A copy for egui to draw, at most `side` pixels across.
pub fn upload(ctx: &egui::Context, texture: &Texture, side: u32) -> TextureHandle {
    let [width, height] = texture.size();
    let shrink = width.max(height).div_ceil(side);
    let [across, down] = [width, height].map(|length| length.div_ceil(shrink));
    let whole = image::ImageBuffer::<image::Rgba<u8>, _>::from_raw(width, height, texture.rgba());
    let small =
        whole.map(|whole| image::imageops::thumbnail(&whole, across, down)).unwrap_or_default();
    let pixels = ColorImage::from_rgba_unmultiplied(
        [small.width() as usize, small.height() as usize],
        &small,
    );
    let filter =
        if height <= 16 { egui::TextureOptions::NEAREST } else { egui::TextureOptions::LINEAR };
    ctx.load_texture("image", pixels, filter)
}

/// The texture coordinates of a whole image.
pub const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// Squares of two greys, to show what is transparent.
pub fn checker(ui: &Ui, rect: Rect, side: f32, greys: [u8; 2]) {
    let (mut mesh, count) = (egui::Mesh::default(), (rect.size() / side).ceil());
    for (column, row) in
        (0..count.x as usize).flat_map(|x| (0..count.y as usize).map(move |y| (x, y)))
    {
        let square = Rect::from_min_size(
            rect.min + vec2(column as f32, row as f32) * side,
            vec2(side, side),
        );
        mesh.add_colored_rect(
            square.intersect(rect),
            Color32::from_gray(greys[(column + row) % 2]),
        );
    }
    ui.painter().add(mesh);
}

fn thumbnail(ui: &Ui, rect: Rect, texture: &Texture) {
    let id = Id::unique(("thumbnail", texture.id()));
    let known: Option<TextureHandle> = ui.data(|data| data.get_temp(id));
    let handle = known.unwrap_or_else(|| upload(ui.ctx(), texture, 64));
    let size = handle.resolution_vec2() * (rect.size() / handle.resolution_vec2()).min_elem();
    ui.painter().image(
        handle.id(),
        Rect::from_center_size(rect.center(), size),
        WHOLE,
        Color32::WHITE,
    );
    ui.data_mut(|data| data.insert_temp(id, handle));
}

impl Form<'_, '_> {
    pub fn image(&mut self, field: Field<'_, Image>, label: &'static str) {
        let (tip, path) = (field.info.meaning, self.path_of(&field));
        let file = if let Image::File(name) = field.value { Some(name.clone()) } else { None };
        self.field(field, label, |ui, env, image| {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), 30.0), Sense::click());
            let response = named(response, Role::Button, tr(label)).on_hover_text(tr(tip));
            ui.painter().rect_filled(rect, 4, ui.style().interact(&response).bg_fill);
            let (left, right) = rect.shrink(3.0).split_left_right_at_x(rect.left() + 40.0);
            let texture = env.assets.as_mut().and_then(|assets| assets.get(image).ok());
            texture.inspect(|texture| thumbnail(ui, left, texture));
            let name = match &*image {
                Image::Builtin(name) => tr_name(name),
                Image::File(name) => name.rsplit(['/', '\\']).next().unwrap_or_default(),
            };
            paint_text(ui, right.shrink2(vec2(6.0, 0.0)), name, 12.5, theme::TEXT);
            Popup::menu(&response).show(|ui| {
                gallery(ui, image);
                if super::button(ui, Icon::FolderOpen, "Image file…").clicked() {
                    env.request(FileAction::Browse(FilePurpose::Image(path)));
                }
            });
        });
        let texture = file
            .clone()
            .zip(self.env.assets.as_mut())
            .and_then(|(name, assets)| assets.get(&Image::File(name)).ok());
        if let Some(warning) = texture.and_then(|texture| texture.warning()) {
            note(self.ui, theme::ACCENT, tr_message(&warning));
        }
        let missing = self.env.assets.as_ref().and_then(|assets| assets.missing.as_ref());
        if let Some((name, cause)) = file.and_then(|name| missing?.get_key_value(&name)) {
            note(self.ui, theme::ERROR, tr_message(cause));
            if super::button(self.ui, Icon::Link, "Relink…").clicked() {
                self.env.request(FileAction::Browse(FilePurpose::Relink(name.clone())));
            }
        }
    }
}

fn gallery(ui: &mut Ui, image: &mut Image) {
    for row in BUILTINS.chunks(8) {
        ui.horizontal(|ui| {
            for builtin in row {
                let (rect, response) = ui.allocate_exact_size(vec2(48.0, 48.0), Sense::click());
                let choice = Image::Builtin(builtin.name.into());
                let fill = if response.hovered() || response.has_focus() {
                    theme::FIELD
                } else {
                    theme::WELL
                };
                ui.painter().rect_filled(
                    rect,
                    4,
                    if *image == choice { theme::CHOSEN } else { fill },
                );
                thumbnail(ui, rect.shrink(4.0), &builtin.texture());
                let name = tr(builtin.name);
                if named(response, Role::Button, name).on_hover_text(name).clicked() {
                    *image = choice;
                }
            }
        });
    }
}
