//! The export dialog's settings. Only those that apply to the format are shown.

use crate::convert::{Format, Settings};
use crate::editor::theme;
use crate::editor::widgets::form::{Form, Words, setting};
use crate::editor::widgets::note;
use crate::editor::words::tr_with;
use crate::effect::Preset;
use crate::schema::Unit::*;
use crate::schema::{Bounds, FieldInfo, Whole};
use crate::values::{Rgb, Xy};

fn flag(form: &mut Form<'_, '_>, value: &mut bool, label: &'static str, tip: &'static str) {
    form.flag(FieldInfo::new(label, tip).bind(value, false), label);
}

fn whole(form: &mut Form<'_, '_>, info: FieldInfo, value: &mut u32, usual: u32) {
    let mut number = Whole((*value).into());
    form.value(info.bind(&mut number, Whole(usual.into())), info.key);
    *value = number.0 as u32;
}

fn count(
    form: &mut Form<'_, '_>,
    (label, tip): Words,
    value: &mut Option<u32>,
    (first, unset): (u32, &'static str),
) {
    let mut number = value.map(|number| Whole(number.into()));
    form.optional(
        setting(label, Count, Settings::FRAMES, tip).bind(&mut number, None),
        (Whole(first.into()), unset),
        label,
    );
    *value = number.map(|number| number.0 as u32);
}

pub fn rows(form: &mut Form<'_, '_>, s: &mut Settings, preset: &Preset, stage_color: Rgb) {
    let usual = Settings::default();
    let formats = Format::ALL.map(|format| (format, format.label()));
    form.choice(
        FieldInfo::new("format", "What to write.").bind(&mut s.format, usual.format),
        "Format",
        &formats,
    );
    let format = s.format;
    time(form, s, preset);
    if format.has_size() {
        frame_size(form, s);
    }
    if format.is_picture() {
        picture(form, s, stage_color);
    }
    if format.is_sheet() {
        count(
            form,
            ("Columns", "Frames in each row of the sheet."),
            &mut s.columns,
            (s.frames.unwrap_or(8), "about square"),
        );
        let info = setting("Padding", Pixels, Settings::PADDING, "The space between frames.");
        whole(form, info, &mut s.padding, usual.padding);
        flag(form, &mut s.trim, "Trim", "Cuts the transparent margins off each frame.");
    }
    if format == Format::Gif {
        let info = setting("Colors", Count, Settings::COLORS, "Fewer make a smaller file.");
        whole(form, info, &mut s.colors, usual.colors);
    }
    if format.is_picture() {
        flag(
            form,
            &mut s.layers,
            "Layers apart",
            "Each emitter goes to files of its own, with frames that line up.",
        );
    }
    if format.has_time() && !s.hidden.is_empty() {
        note(
            form.ui,
            theme::ACCENT,
            tr_with("Left out, as on the stage: {}", &[&s.hidden.join(", ")]),
        );
    }
    if format.has_only() {
        let names: Vec<String> = match format {
            Format::Svg => preset.rails.keys().cloned().collect(),
            _ => preset.emitters.iter().map(|emitter| emitter.name.clone()).collect(),
        };
        s.only.take_if(|name| !names.contains(name));
        let only =
            FieldInfo::new("only", "One emitter, or for SVG one rail.").bind(&mut s.only, None);
        let all = if format == Format::Drill { "The first" } else { "All" };
        form.reference(only, ("Only", all), &names, |_, _, _| {});
    }
}

/// When the signals and the stop come.
fn calls(form: &mut Form<'_, '_>, s: &mut Settings, preset: &Preset) {
    let first = (preset.duration / 2.0, "never");
    let timed = |name: &str| {
        let mut time = s.signals.iter().find(|signal| signal.0 == name).map(|signal| signal.1);
        let info = setting("time", Seconds, Bounds::TIME, "When this signal is sent.");
        note(form.ui, theme::LABEL, tr_with("Signal “{}”", &[&name]));
        form.at(&name.to_owned(), |form| {
            form.optional(info.bind(&mut time, None), first, "Sent at")
        });
        Some((name.to_owned(), time?))
    };
    s.signals = preset.signals().into_iter().filter_map(timed).collect();
    if preset.looping || s.stop.is_some() || preset.emitters.iter().any(|emitter| emitter.endless) {
        let info = setting("stop", Seconds, Bounds::TIME, "When the game would stop the effect.");
        form.optional(info.bind(&mut s.stop, None), (preset.duration, "never"), "Stop at");
    }
}

fn time(form: &mut Form<'_, '_>, s: &mut Settings, preset: &Preset) {
    if s.format.is_picture() {
        let tip = "One cycle of the running effect, whose last frame leads into its first.";
        flag(form, &mut s.seamless, "Seamless loop", tip);
    }
    if s.format.has_time() && !(s.seamless && s.format.is_picture()) {
        let start = setting("start", Seconds, Bounds::TIME, "The time of the first frame.");
        form.value(start.bind(&mut s.start, 0.0), "Start");
        let end = setting("end", Seconds, Bounds::TIME, "The time that the last frame ends.");
        form.optional(end.bind(&mut s.end, None), (s.start + 1.0, "a cycle, or its finish"), "End");
        calls(form, s, preset);
    }
    if s.format.has_fps() {
        count(
            form,
            ("Frames", "So many frames are spread over the time."),
            &mut s.frames,
            (12, "by the frame rate"),
        );
    }
    if s.format.has_fps() && s.frames.is_none() {
        let fps = setting("fps", Rate, Bounds(1.0, s.format.max_fps()), "Frames a second.");
        form.value(fps.bind(&mut s.fps, Settings::default().fps), "Frame rate");
    }
}

fn frame_size(form: &mut Form<'_, '_>, s: &mut Settings) {
    let mut size = s.size.map(|[width, height]| Xy::new(width.into(), height.into()));
    let info = setting("size", Pixels, Settings::SIDE, "The width and height of one frame.");
    form.optional(
        info.bind(&mut size, None),
        (Xy::new(128.0, 128.0), "all that is drawn"),
        "Frame size",
    );
    s.fit |= s.size.is_none() && size.is_some();
    s.size = size.map(|size| [size.x, size.y].map(|side| side.round() as u32));
    if s.size.is_some() {
        flag(form, &mut s.fit, "Scale to fit", "Chooses the scale that fills the frame.");
    }
    let mut pivot = s.pivot.map(|[x, y]| Xy::new(x, y));
    let info =
        setting("pivot", Percent, Bounds::UNIT, "Where the effect's origin lies in a frame.");
    form.optional(info.bind(&mut pivot, None), (Xy::new(0.5, 0.5), "automatic"), "Pivot");
    s.pivot = pivot.map(|pivot| [pivot.x, pivot.y]);
}

fn picture(form: &mut Form<'_, '_>, s: &mut Settings, stage_color: Rgb) {
    if !s.applicable().fit {
        let info =
            setting("scale", Percent, Bounds(0.01, 100.0), "Pixels to a unit of the effect.");
        form.value(info.bind(&mut s.scale, 1.0), "Scale");
    }
    let field = FieldInfo::new("background", "Without one, the frames are transparent.");
    form.optional_color(
        field.bind(&mut s.background, None),
        (stage_color, "transparent"),
        "Background",
    );
    if s.format.has_premultiplied() && s.background.is_none() {
        let tip =
            "Keeps additive light exact, but the engine must be set up for it. Not for Phaser.";
        flag(form, &mut s.premultiplied, "Premultiplied", tip);
    }
}
