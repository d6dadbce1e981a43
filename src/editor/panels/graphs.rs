//! Distance and speed against time, for the selected emitter's particles.

use crate::ballistics::{Ballistic, Direction, Rail, Travel, Velocity, formula, profile};
use crate::editor::rails::usage;
use crate::editor::requests::Request;
use crate::editor::state::Preview;
use crate::editor::theme;
use crate::editor::widgets::curve::fixed_plot;
use crate::editor::widgets::number::{round_step, short};
use crate::editor::widgets::{TAP_OR_DRAG, named};
use crate::editor::words::tr;
use crate::effect::{Driven, Emitter};
use crate::math::Ticks;
use crate::runtime::inspect::Trajectory;
use crate::schema::{Named, Unit};
use crate::values::Xy;
use eframe::egui::{Align2, Color32, Id, Role, Ui, vec2};
use egui_plot::{FilledArea, GridInput, GridMark, HLine, Line, LineStyle, PlotBounds, VLine};

const MAX_ROWS: usize = 12;

/// The lowest, middle and highest values at each of some times.
#[derive(Clone, Debug)]
pub struct Band {
    pub times: Vec<f64>,
    pub values: [Vec<f64>; 3],
    /// Each way that a particle goes, if there are only a few, as in the rows of a pattern.
    pub rows: Vec<Vec<f64>>,
}

impl Band {
    /// Speeds, at the middles of the steps.
    pub fn slopes(&self) -> Self {
        let steps = || self.times.windows(2);
        let slope = |values: &Vec<f64>| {
            values.windows(2).zip(steps()).map(|(v, t)| (v[1] - v[0]) / (t[1] - t[0])).collect()
        };
        Self {
            times: steps().map(|t| (t[0] + t[1]) / 2.0).collect(),
            values: self.values.each_ref().map(slope),
            rows: self.rows.iter().map(slope).collect(),
        }
    }
}

/// What the emitter's laws of travel give, with their speed limits, if they alone move its particles.
pub fn of_laws(emitter: &Emitter) -> Vec<(Band, Vec<f64>)> {
    let plain = Direction::default();
    let drag = emitter.velocity.drag.at(0.5);
    let Velocity { gravity, x, y, orbit, speed, .. } = &emitter.velocity;
    let is_pushed = *gravity != Xy::ZERO
        || [x, y, orbit, speed].iter().any(|curve| !curve.is_empty())
        || emitter.forces.is_some()
        || emitter.noise.is_some();
    let is_bent = is_pushed && !emitter.ballistic.is_guided()
        || emitter.collision.is_some()
        || emitter.emission.bursts.iter().any(|burst| burst.most_speed() > 0.0)
        || differs_by_shot(emitter)
        || emitter.drives_of(Driven::Speed).next().is_some();
    let laws: Vec<(&Travel, &Direction, f64)> = match &emitter.ballistic {
        _ if is_bent => Vec::new(),
        Ballistic::Polar(polar) => vec![(&polar.travel, &polar.direction, drag)],
        Ballistic::Cartesian(axes) => vec![(&axes.x, &plain, drag), (&axes.y, &plain, drag)],
        Ballistic::Rail(motion) if motion.easing.is_none() => vec![(&motion.travel, &plain, 0.0)],
        _ => Vec::new(),
    };
    let span = usage::motion_time(emitter, 1.0).max(1e-3);
    let delay = emitter.timing.delay.low();
    let band = |(travel, direction, drag): (&Travel, &Direction, f64)| {
        let mut values = profile::distances(travel, direction, drag, span)?;
        if emitter.timing.reverse {
            for line in &mut values {
                line.reverse();
            }
        }
        let times = (0..profile::SAMPLES)
            .map(|n| delay + span * n as f64 / (profile::SAMPLES - 1) as f64)
            .collect();
        let values = values.map(|line| line.into_iter().map(f64::from).collect());
        Some((
            Band { times, values, rows: Vec::new() },
            travel.min_speed.into_iter().chain(travel.max_speed).collect(),
        ))
    };
    laws.into_iter().filter_map(band).collect()
}

/// Whether a formula reads which shot a particle is of.
fn differs_by_shot(emitter: &Emitter) -> bool {
    formula::reads(&emitter.ballistic, &|name| name == "p.burst" || formula::is_shot_number(name))
}

/// The distances and the speeds of these flights, each for as long as it lasts.
pub fn of_flights(paths: &[Trajectory]) -> Option<[Band; 2]> {
    let span =
        |path: &Trajectory| path.points.len().saturating_sub(1) as f64 * f64::from(path.step);
    let longest = paths.iter().max_by(|a, b| span(a).total_cmp(&span(b)));
    let longest = longest.filter(|path| path.points.len() > 2 && path.step > 0.0)?;
    let count = longest.points.len() - 1;
    let step = f64::from(longest.step);
    let times: Vec<f64> = (0..count).map(|n| (n as f64 + 0.5) * step).collect();
    let measure = |path: &Trajectory| {
        let step = f64::from(path.step);
        let mut covered = 0.0;
        let steps = path.points.windows(2).map(|pair| {
            let length = f64::from((pair[1] - pair[0]).length());
            covered += length;
            [covered - length / 2.0, length / step]
        });
        let mut steps: Vec<_> = steps.collect();
        // Death cuts the last step short, which would look like braking.
        if let [.., before, last] = &mut steps[..] {
            last[1] = before[1];
        }
        (step, steps)
    };
    let flights: Vec<_> = paths.iter().map(measure).collect();
    let band = |kind: usize| {
        let spread = |time: &f64| {
            let alive = flights.iter().filter_map(|(step, all)| all.get((time / step) as usize));
            let mut now: Vec<f64> = alive.map(|values| values[kind]).collect();
            now.sort_by(f64::total_cmp);
            [now.first(), now.get(now.len() / 2), now.last()].map(|v| v.copied().unwrap_or(0.0))
        };
        let spreads: Vec<[f64; 3]> = times.iter().map(spread).collect();
        let values = [0, 1, 2].map(|n| spreads.iter().map(|spread| spread[n]).collect());
        let mut rows: Vec<Vec<f64>> = Vec::new();
        for (step, all) in &flights {
            let row: Vec<f64> = times
                .iter()
                .map_while(|time| Some(all.get((time / step) as usize)?[kind]))
                .collect();
            let is_alike =
                |other: &Vec<f64>| other.iter().zip(&row).all(|(a, b)| (a - b).abs() < 1.0);
            if !rows.iter().any(is_alike) {
                rows.push(row);
            }
        }
        if rows.len() > MAX_ROWS {
            rows.clear();
        }
        Band { times: times.clone(), values, rows }
    };
    Some([band(0), band(1)])
}

pub struct Graphs<'a> {
    pub emitter: Option<&'a Emitter>,
    pub rails: &'a Named<Rail>,
    pub preview: &'a Preview,
    /// Of the particle under the playhead.
    pub age: Option<f64>,
    pub in_frames: bool,
}

impl Graphs<'_> {
    /// Whether anchors or a queue change the pace that its law gives.
    fn is_paced(&self, emitter: &Emitter) -> bool {
        let Ballistic::Rail(motion) = &emitter.ballistic else { return false };
        let rail = self.rails.get(&motion.rail);
        motion.gap > 0.0 || rail.is_some_and(Rail::changes_pace)
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Request> {
        let laws = self
            .emitter
            .filter(|emitter| !self.is_paced(emitter))
            .map(of_laws)
            .unwrap_or_default()
            .into_iter();
        let pair = |(band, limits): (Band, _)| ((band.slopes(), limits), (band, Vec::new()));
        let (mut speeds, mut distances): (Vec<_>, Vec<_>) = laws.map(pair).unzip();
        if distances.is_empty()
            && self.emitter.is_some()
            && let Some([distance, speed]) = of_flights(&self.preview.findings.paths)
        {
            distances.push((distance, Vec::new()));
            speeds.push((speed, Vec::new()));
        }
        if distances.iter().all(|(band, _)| band.values.iter().flatten().all(|value| *value == 0.0))
        {
            let still = eframe::egui::RichText::new(tr(
                "Graphs show here when the selected emitter's particles move.",
            ))
            .font(theme::small());
            ui.centered_and_justified(|ui| ui.weak(still));
            return None;
        }
        let room = ui.available_rect_before_wrap();
        let is_tall = room.height() > 0.7 * room.width();
        let (first, second) = if is_tall {
            room.split_top_bottom_at_fraction(0.5)
        } else {
            room.split_left_right_at_fraction(0.5)
        };
        let mut show = |rect: eframe::egui::Rect, axis, bands: &[_]| {
            ui.scope_builder(eframe::egui::UiBuilder::new().max_rect(rect.shrink(1.0)), |ui| {
                graph(ui, self, axis, bands)
            })
            .inner
        };
        show(first, ("Distance", Unit::Pixels), &distances).or(show(
            second,
            ("Speed", Unit::Speed),
            &speeds,
        ))
    }
}

/// What a graph spans. A limit far from the values is left off it, or they would lie flat.
pub fn extent(bands: &[(Band, Vec<f64>)]) -> (f64, f64) {
    let widen = |(low, high), value: &f64| (value.min(low), value.max(high));
    let values = bands.iter().flat_map(|(band, _)| band.values.iter().flatten());
    let (low, high) = values.filter(|value| value.is_finite()).fold((0.0, 1.0), widen);
    let near = low - (high - low)..=high + (high - low);
    let limits = bands.iter().flat_map(|(_, limits)| limits);
    limits.filter(|limit| near.contains(limit)).fold((low, high), widen)
}

/// Round values about `apart` points apart, none so near the far edge that its label is cut.
fn marks(length: f32, apart: f32) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |GridInput { bounds: (low, high), .. }| {
        let per_point = (high - low) / f64::from(length.max(apart));
        let step = round_step(per_point * f64::from(apart));
        let last = high - 10.0 * per_point;
        let values = (0..64).map(|n| ((low / step).ceil() + f64::from(n)) * step);
        // The plot fades labels that it thinks are close together.
        let mark = |value| GridMark { value, step_size: 80.0 * per_point };
        values.take_while(|value| *value <= last).map(mark).collect()
    }
}

fn graph(
    ui: &mut Ui,
    graphs: &Graphs<'_>,
    (name, unit): (&'static str, Unit),
    bands: &[(Band, Vec<f64>)],
) -> Option<Request> {
    let frames = graphs.in_frames;
    let age = graphs.age;
    let across = Unit::Seconds.display(frames).factor;
    let up = unit.display(frames);
    let end = bands.iter().filter_map(|(band, _)| band.times.last()).fold(1e-3, |a, b| b.max(a));
    let (low, high) = extent(bands);
    let shown = |values: &[f64]| {
        values.iter().map(|v| if v.is_finite() { v * up.factor } else { 0.0 }).collect::<Vec<_>>()
    };
    let plot = fixed_plot(Id::unique(name))
        .height(ui.available_height())
        .y_axis_min_width(26.0)
        .x_grid_spacer(marks(ui.available_width() - 30.0, 32.0))
        .y_grid_spacer(marks(ui.available_height() - 18.0, 20.0))
        .sense(TAP_OR_DRAG);
    let plot = plot.grid_spacing(14.0..=120.0).x_axis_formatter(|mark, _| short(mark.value));
    let plot = plot.y_axis_formatter(|mark, _| short(mark.value)).show(ui, |plot| {
        let bottom = low - 0.05 * (high - low);
        let top = high + 0.3 * (high - low);
        plot.set_plot_bounds(PlotBounds::from_min_max(
            [0.0, bottom * up.factor],
            [end * across, top * up.factor],
        ));
        for ((Band { times, values, rows }, limits), color) in
            bands.iter().zip([theme::ACCENT, theme::RAIL])
        {
            let times: Vec<f64> = times.iter().map(|time| time * across).collect();
            let band = FilledArea::new("", &times, &shown(&values[0]), &shown(&values[2]));
            plot.add(band.fill_color(color.gamma_multiply(0.22)));
            for row in rows {
                let points: Vec<[f64; 2]> =
                    times.iter().zip(shown(row)).map(|(x, y)| [*x, y]).collect();
                plot.line(Line::new("", points).color(color.gamma_multiply(0.7)));
            }
            let middle: Vec<[f64; 2]> =
                times.iter().zip(shown(&values[1])).map(|(x, y)| [*x, y]).collect();
            plot.line(Line::new("", middle).color(color).width(1.5));
            for y in shown(limits) {
                plot.hline(HLine::new("", y).color(theme::ERROR).style(LineStyle::dashed_dense()))
            }
        }
        if let Some(age) = age {
            plot.vline(VLine::new("", age * across).color(Color32::WHITE));
        }
    });
    let title = format!("{},{}", tr(name), up.suffix);
    ui.painter().text(
        plot.transform.frame().left_top() + vec2(5.0, 3.0),
        Align2::LEFT_TOP,
        &title,
        theme::small(),
        theme::LABEL,
    );
    let tip = tr(
        "Against a particle's age, with gravity and forces. The band runs from the slowest particle to the fastest.",
    );
    let response = named(plot.response, Role::Canvas, &title).on_hover_text(tip);
    let (pointer, age) = response.interact_pointer_pos().zip(age)?;
    let wanted = (plot.transform.value_from_position(pointer).x / across).clamp(0.0, end * 0.999);
    Some(Request::Scrub(graphs.preview.playhead().1 + Ticks::from_seconds(wanted - age)))
}
