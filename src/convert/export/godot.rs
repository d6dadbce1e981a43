//! A Godot 4 SpriteFrames resource.

use super::advice::Blending;
use super::sheet::{Area, Sheet};

const AS_IT_IS: &str = "process/fix_alpha_border=false";

/// The `.import` file beside the picture. Godot would otherwise give faint and clear pixels the
/// colour of stronger ones, which shows as a halo. Godot fills in the rest, and an `earlier` file
/// keeps that.
pub fn import_settings(earlier: &str) -> String {
    let kept = earlier.replace("process/fix_alpha_border=true", AS_IT_IS);
    if kept.contains(AS_IT_IS) {
        return kept;
    }
    format!(
        "[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\n\n[params]\n\n{AS_IT_IS}\n"
    )
}

pub fn describe(sheet: &Sheet, blending: Blending) -> String {
    // Godot's strings take JSON's escapes. The path is relative to the resource.
    let path = serde_json::Value::from(sheet.file.as_str());
    let blend_mode = match blending {
        Blending::Normal => None,
        Blending::Additive => Some(1),
        Blending::Premultiplied => Some(4),
    };
    let steps = sheet.cells.len() + 2 + usize::from(blend_mode.is_some());
    let mut text = format!(
        "[gd_resource type=\"SpriteFrames\" load_steps={steps} format=3]\n\n\
         [ext_resource type=\"Texture2D\" path={path} id=\"1\"]\n\n"
    );
    let mut material = "";
    if let Some(mode) = blend_mode {
        text += &format!(
            "[sub_resource type=\"CanvasItemMaterial\" id=\"Material\"]\nblend_mode = {mode}\n\n"
        );
        material = "metadata/material = SubResource(\"Material\")\n";
    }
    let mut frames = Vec::new();
    for (number, cell) in sheet.cells.iter().enumerate() {
        let id = format!("AtlasTexture_{number}");
        let Area { x, y, w, h } = cell.frame;
        text += &format!(
            "[sub_resource type=\"AtlasTexture\" id=\"{id}\"]\n\
             atlas = ExtResource(\"1\")\n\
             region = Rect2({x}, {y}, {w}, {h})\n"
        );
        if cell.trimmed {
            let Area { x, y, .. } = cell.sprite_source_size;
            let whole = cell.source_size;
            text += &format!("margin = Rect2({x}, {y}, {}, {})\n", whole.w - w, whole.h - h);
        }
        text += "\n";
        frames.push(format!("{{\n\"duration\": 1.0,\n\"texture\": SubResource(\"{id}\")\n}}"));
    }
    let frames = frames.join(", ");
    let repeats = sheet.timeline.repeats;
    let fps = sheet.timeline.fps;
    let whole = sheet.cells[0].source_size;
    let offset = |share: f64, side: u32| ((0.5 - share) * f64::from(side) * 10.0).round() / 10.0;
    let x = offset(sheet.pivot[0], whole.w);
    let y = offset(sheet.pivot[1], whole.h);
    text + &format!(
        "[resource]\nanimations = [{{\n\
         \"frames\": [{frames}],\n\
         \"loop\": {repeats},\n\
         \"name\": &\"default\",\n\
         \"speed\": {fps:?}\n}}]\n\
         metadata/offset = Vector2({x}, {y})\n{material}"
    )
}
