//! Choosing an image, from the built-in ones, from shapes or from a file.

use super::form::Form;
use super::{drawing, named, note, paint_text};
use crate::convert::guess_grid;
use crate::editor::requests::{FileAction, FilePurpose};
use crate::editor::theme::{self, Icon};
use crate::editor::words::{tr, tr_message, tr_name};
use crate::effect::Image;
use crate::runtime::Texture;
use crate::runtime::loading::{BUILTINS, Builtin};
use crate::schema::{Field, Whole};
use eframe::egui::{
    self, Color32, ColorImage, Id, Popup, Rect, Role, Sense, StrokeKind, TextureHandle,
    TextureOptions, Ui, lerp, pos2, vec2,
};
use std::collections::HashMap;

/// A copy for egui to draw, at most `side` pixels across. It is kept for as long as the texture exists.
pub fn uploaded(
    ctx: &egui::Context,
    texture: &Texture,
    side: u32,
    filter: TextureOptions,
) -> TextureHandle {
    type Uploads = HashMap<(u64, u32), TextureHandle>;
    let id = Id::unique("uploads");
    let key = (texture.id(), side);
    if let Some(known) =
        ctx.data_mut(|data| data.get_temp_mut_or_default::<Uploads>(id).get(&key).cloned())
    {
        return known;
    }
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
    let handle = ctx.load_texture("image", pixels, filter);
    ctx.data_mut(|data| {
        let all = data.get_temp_mut_or_default::<Uploads>(id);
        all.retain(|(texture, _), _| Texture::exists(*texture));
        all.insert(key, handle.clone());
    });
    handle
}

/// The texture coordinates of a whole image.
pub const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// Squares of two greys, to show what is transparent.
pub fn checker(ui: &Ui, rect: Rect, side: f32, greys: [u8; 2]) {
    let mut mesh = egui::Mesh::default();
    let count = (rect.size() / side).ceil();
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

/// Paints a texture as large as it fits in `rect`, and returns where that is.
pub(super) fn thumbnail(ui: &Ui, rect: Rect, texture: &Texture) -> Rect {
    let filter =
        if texture.size()[1] <= 16 { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
    let handle = uploaded(ui.ctx(), texture, if rect.width() > 64.0 { 512 } else { 64 }, filter);
    let size = handle.resolution_vec2() * (rect.size() / handle.resolution_vec2()).min_elem();
    let area = Rect::from_center_size(rect.center(), size);
    ui.painter().image(handle.id(), area, WHOLE, Color32::WHITE);
    area
}

impl Form<'_, '_> {
    /// The columns and rows of frames that an image seems to have.
    pub fn grid_of(&mut self, image: &Image) -> [Whole; 2] {
        let grid = match image {
            Image::Builtin(name) => Builtin::named(name).map_or([1, 1], |builtin| builtin.grid),
            Image::Drawn(_) => [1, 1],
            Image::File(_) => {
                let texture = self.env.assets.as_mut().and_then(|assets| assets.get(image).ok());
                let guess = texture.and_then(|it| guess_grid(it.size(), |at| it.pixel(at)[3]));
                guess.unwrap_or([2, 2]).map(u64::from)
            }
        };
        grid.map(Whole)
    }

    /// The image with the lines of a flipbook's grid over it.
    pub fn sheet(&mut self, image: &Image, grid: [Whole; 2]) {
        const MAX_HEIGHT: f32 = 128.0;
        let Some(texture) = self.env.assets.as_mut().and_then(|assets| assets.get(image).ok())
        else {
            return;
        };
        let [width, height] = texture.size().map(|side| side as f32);
        let room = self.ui.available_width();
        let size = vec2(room, (room * height / width).clamp(theme::ROW, MAX_HEIGHT));
        let (rect, response) = self.ui.allocate_exact_size(size, Sense::hover());
        named(response, Role::Canvas, tr("The flipbook's grid"));
        self.ui.painter().rect_filled(rect, 4, theme::WELL);
        let area = thumbnail(self.ui, rect, &texture);
        let painter = self.ui.painter();
        let stroke = (1.0, theme::ACCENT.gamma_multiply(0.7));
        let [columns, rows] =
            grid.map(|count| (1..count.0).map(move |n| n as f32 / count.0 as f32));
        for share in columns {
            painter.vline(lerp(area.x_range(), share), area.y_range(), stroke);
        }
        for share in rows {
            painter.hline(area.x_range(), lerp(area.y_range(), share), stroke);
        }
        painter.rect_stroke(area, 0, stroke, StrokeKind::Inside);
    }

    pub fn image(&mut self, mut field: Field<'_, Image>, label: &'static str) {
        let tip = field.info.meaning;
        let path = self.path_of(&field);
        let file = if let Image::File(name) = field.value { Some(name.clone()) } else { None };
        self.field(field.reborrow(), label, |ui, env, image| {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), 30.0), Sense::click());
            let response = named(response, Role::Button, tr(label)).on_hover_text(tr(tip));
            ui.painter().rect_filled(rect, 4, ui.style().interact(&response).bg_fill);
            let (left, right) = rect.shrink(3.0).split_left_right_at_x(rect.left() + 40.0);
            let texture = env.assets.as_mut().and_then(|assets| assets.get(image).ok());
            if let Some(texture) = texture {
                thumbnail(ui, left, &texture);
            }
            let name = match &*image {
                Image::Builtin(name) => tr_name(name),
                Image::File(name) => name.rsplit(['/', '\\']).next().unwrap_or_default(),
                Image::Drawn(_) => tr("Your own shape"),
            };
            paint_text(ui, right.shrink2(vec2(6.0, 0.0)), name, 12.5, theme::TEXT);
            Popup::menu(&response).show(|ui| {
                gallery(ui, image);
                drawing::starters(
                    ui,
                    env,
                    image,
                    path.contains(&"sprite".into()) && path.ends_with(&["image".into()]),
                );
                if super::button(ui, Icon::FolderOpen, "Image file…").clicked() {
                    env.request(FileAction::Browse(FilePurpose::Image(path)));
                }
            });
        });
        if let Image::Drawn(own) = field.value {
            self.at(field.info.key, |form| form.card(|form| drawing::rows(form, own)));
        }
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

/// A picture to choose. Returns whether it was clicked.
pub(super) fn tile(ui: &mut Ui, texture: &Texture, name: &'static str, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(48.0, 48.0), Sense::click());
    let fill = if response.hovered() || response.has_focus() { theme::FIELD } else { theme::WELL };
    ui.painter().rect_filled(rect, 4, if is_chosen { theme::CHOSEN } else { fill });
    thumbnail(ui, rect.shrink(4.0), texture);
    named(response, Role::Button, tr(name)).on_hover_text(tr(name)).clicked()
}

fn gallery(ui: &mut Ui, image: &mut Image) {
    for row in BUILTINS.chunks(8) {
        ui.horizontal(|ui| {
            for builtin in row {
                let choice = Image::Builtin(builtin.name.into());
                if tile(ui, &builtin.texture(), builtin.name, *image == choice) {
                    *image = choice;
                }
            }
        });
    }
}
