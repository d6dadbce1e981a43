//! One dark theme: its colours, fonts and spacing.

use eframe::egui::{
    self, Color32, CornerRadius, FontData, FontFamily, FontId, Frame, Margin, RichText, Stroke,
    TextStyle, vec2,
};
pub use lucide_icons::Icon;

pub const WELL: Color32 = Color32::from_rgb(0x14, 0x16, 0x1d);
pub const PANEL: Color32 = Color32::from_rgb(0x1c, 0x1f, 0x28);
pub const HEADER: Color32 = Color32::from_rgb(0x24, 0x28, 0x33);
pub const FIELD: Color32 = Color32::from_rgb(0x2c, 0x31, 0x3f);
pub const LINE: Color32 = Color32::from_rgb(0x34, 0x39, 0x48);
pub const TEXT: Color32 = Color32::from_rgb(0xdd, 0xe1, 0xec);
pub const LABEL: Color32 = Color32::from_rgb(0xa4, 0xab, 0xbe);
pub const FAINT: Color32 = Color32::from_rgb(0x7d, 0x85, 0x9a);
pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xa6, 0x47);
/// The accent as a fill behind text.
pub const CHOSEN: Color32 = Color32::from_rgb(0x55, 0x3d, 0x27);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x7a, 0x7a);
pub const RAIL: Color32 = Color32::from_rgb(0x5c, 0xc8, 0xff);
/// A bar on the timeline.
pub const BAR: Color32 = Color32::from_rgb(0x6c, 0x7f, 0xb2);
pub const SOLID: Color32 = Color32::from_rgb(0x7d, 0xe0, 0x9b);
pub const TARGET: Color32 = Color32::from_rgb(0xf0, 0x8c, 0xe8);
/// A field that a drive changes, and its keys.
pub const DRIVEN: Color32 = Color32::from_rgb(0x6f, 0xdc, 0xb4);

/// The height of a control.
pub const ROW: f32 = 22.0;

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(14.0))
}

pub fn small() -> FontId {
    FontId::proportional(11.0)
}

pub fn panel(margin: impl Into<Margin>) -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(margin)
}

pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    for (name, bytes) in [("inter", ttf_inter::REGULAR), ("icons", lucide_icons::LUCIDE_FONT_BYTES)]
    {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
    }
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "inter".into());
    fonts.families.insert(icon_font(0.0).family, vec!["icons".into(), "inter".into()]);
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(style);
}

fn style(style: &mut egui::Style) {
    let sizes = [(TextStyle::Body, 12.5), (TextStyle::Button, 12.5), (TextStyle::Small, 11.0)];
    style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
    style.text_styles.insert(TextStyle::Heading, FontId::proportional(17.0));
    style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(4.0, 4.0);
    spacing.button_padding = vec2(7.0, 3.0);
    spacing.interact_size.y = ROW;
    spacing.combo_height = 420.0;
    spacing.tooltip_width = 300.0;
    spacing.icon_width = 15.0;
    spacing.window_margin = Margin::same(16);
    spacing.scroll.dormant_handle_opacity = 0.35;
    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = WELL;
    visuals.faint_bg_color = HEADER;
    visuals.weak_text_color = Some(FAINT);
    visuals.error_fg_color = ERROR;
    visuals.warn_fg_color = ACCENT;
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.selection.bg_fill = CHOSEN;
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.text_cursor.stroke.color = ACCENT;
    // A blinking cursor would repaint a paused window.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let raised = Color32::from_rgb(0x3a, 0x41, 0x53);
    for (widget, fill, text, edge) in [
        (&mut widgets.noninteractive, PANEL, TEXT, LINE),
        (&mut widgets.inactive, FIELD, TEXT, Color32::TRANSPARENT),
        (&mut widgets.hovered, raised, Color32::WHITE, Color32::TRANSPARENT),
        (&mut widgets.active, raised, Color32::WHITE, ACCENT),
        (&mut widgets.open, raised, TEXT, Color32::TRANSPARENT),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke = Stroke::new(1.3, text);
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.corner_radius = CornerRadius::same(4);
        widget.expansion = 0.0;
    }
}
