//! Distance and speed against time, for the selected emitter's particles.

use crate::ballistics::{Ballistic, Direction, Travel, profile};
use crate::editor::app::App;
use crate::editor::rails::usage;
use crate::editor::theme;
use crate::editor::widgets::curve::fixed_plot;
use crate::editor::widgets::named;
use crate::editor::widgets::number::{Unit, short};
use crate::editor::words::tr;
use crate::effect::Emitter;
use crate::math::Ticks;
use crate::runtime::inspect::Trajectory;
use eframe::egui::{Align2, Color32, Id, Role, Sense, Ui, vec2};
use egui_plot::{FilledArea, HLine, Line, LineStyle, PlotBounds, VLine};

/// The lowest, middle and highest values at each of some times.
#[derive(Clone, Debug)]
pub struct Band {
    pub times: Vec<f64>,
    pub values: [Vec<f64>; 3],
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
        }
    }
}

/// The age of the pinned particle, or else of one that is born with the selected emitter's first.
pub fn age(app: &App) -> Option<f64> {
    let now = app.preview.time();
    if let Some(pinned) = app.stage.pinned_birth() {
        return Some((now - pinned).seconds());
    }
    let (life, first) =
        (app.emitter()?.lifetime.high().max(1e-3), app.preview.paths.first()?.birth);
    let age = (app.preview.playhead().1 - first).seconds();
    // Where the first ones were born before the cycle began, any particle can stand for them.
    Some(if first < Ticks::ZERO { app.preview.playhead().1.seconds() % life } else { age })
}

/// What the emitter's laws of travel give, if its mode has any, with their speed limits.
pub fn of_laws(emitter: &Emitter) -> Vec<(Band, Vec<f64>)> {
    let (plain, drag) = (Direction::default(), emitter.velocity.drag.at(0.5));
    let laws: Vec<(&Travel, &Direction, f64)> = match &emitter.ballistic {
        Ballistic::Polar(polar) => vec![(&polar.travel, &polar.direction, drag)],
        Ballistic::Cartesian(axes) => vec![(&axes.x, &plain, drag), (&axes.y, &plain, drag)],
        Ballistic::Rail(motion) => vec![(&motion.travel, &plain, 0.0)],
        _ => Vec::new(),
    };
    let (span, delay) = (usage::motion_time(emitter, 1.0).max(1e-3), emitter.timing.delay.low());
    let band = |(travel, direction, drag): (&Travel, &Direction, f64)| {
        let mut values = profile::distances(travel, direction, drag, span)?;
        values.iter_mut().filter(|_| emitter.timing.reverse).for_each(|line| line.reverse());
        let times = (0..profile::SAMPLES)
            .map(|n| delay + span * n as f64 / (profile::SAMPLES - 1) as f64)
            .collect();
        let values = values.map(|line| line.into_iter().map(f64::from).collect());
        Some((
            Band { times, values },
            travel.min_speed.into_iter().chain(travel.max_speed).collect(),
        ))
    };
    laws.into_iter().filter_map(band).collect()
}

/// The way covered along the shortest, the median and the longest of these flights.
fn of_flights(paths: &[Trajectory]) -> Option<Band> {
    let count = paths.iter().map(|path| path.points.len()).max().filter(|count| *count > 2)?;
    let covered = |path: &Trajectory| {
        let steps = (0..count).map(|n| {
            path.points.get(n.max(1) - 1..=n).map_or(0.0, |p| (p[p.len() - 1] - p[0]).length())
        });
        steps
            .scan(0.0, |sum, step| Some(*sum + f64::from(step)).inspect(|new| *sum = *new))
            .collect::<Vec<f64>>()
    };
    let mut all: Vec<Vec<f64>> = paths.iter().map(covered).collect();
    all.sort_by(|a, b| a[count - 1].total_cmp(&b[count - 1]));
    let times = (0..count).map(|n| n as f64 * f64::from(paths[0].step)).collect();
    Some(Band { times, values: [0, all.len() / 2, all.len() - 1].map(|n| all[n].clone()) })
}

pub fn show(ui: &mut Ui, app: &mut App) {
    let mut distances = app.emitter().map(of_laws).unwrap_or_default();
    if distances.is_empty() {
        distances.extend(of_flights(&app.preview.paths).map(|band| (band, Vec::new())));
    }
    if distances.iter().all(|(band, _)| band.values.iter().flatten().all(|value| *value == 0.0)) {
        let still =
            eframe::egui::RichText::new(tr("This emitter's particles have no travel to graph."))
                .font(theme::small());
        ui.centered_and_justified(|ui| ui.weak(still));
        return;
    }
    let speeds: Vec<_> =
        distances.iter().map(|(band, limits)| (band.slopes(), limits.clone())).collect();
    distances.iter_mut().for_each(|(_, limits)| limits.clear());
    ui.columns(2, |columns| {
        graph(&mut columns[0], app, ("Distance", Unit::Pixels), &distances);
        graph(&mut columns[1], app, ("Speed", Unit::Speed), &speeds);
    });
}

fn graph(
    ui: &mut Ui,
    app: &mut App,
    (name, unit): (&'static str, Unit),
    bands: &[(Band, Vec<f64>)],
) {
    let (frames, age) = (app.settings.frames, age(app));
    let (across, up) = (Unit::Seconds.display(frames).factor, unit.display(frames));
    let end = bands.iter().filter_map(|(band, _)| band.times.last()).fold(1e-3, |a, b| b.max(a));
    let all = bands.iter().flat_map(|(band, limits)| band.values.iter().flatten().chain(limits));
    let (low, high) =
        all.filter(|value| value.is_finite()).fold((0.0, 1.0), |(a, b), v| (v.min(a), v.max(b)));
    let shown = |values: &[f64]| {
        values.iter().map(|v| if v.is_finite() { v * up.factor } else { 0.0 }).collect::<Vec<_>>()
    };
    let plot = fixed_plot(Id::unique(name))
        .height(ui.available_height())
        .y_axis_min_width(26.0)
        .sense(Sense::DRAG);
    let plot = plot.grid_spacing(14.0..=120.0).x_axis_formatter(|mark, _| short(mark.value));
    let plot = plot.y_axis_formatter(|mark, _| short(mark.value)).show(ui, |plot| {
        let (bottom, top) = (low - 0.05 * (high - low), high + 0.3 * (high - low));
        plot.set_plot_bounds(PlotBounds::from_min_max(
            [0.0, bottom * up.factor],
            [end * across, top * up.factor],
        ));
        for ((Band { times, values }, limits), color) in
            bands.iter().zip([theme::ACCENT, theme::RAIL])
        {
            let times: Vec<f64> = times.iter().map(|time| time * across).collect();
            let band = FilledArea::new("", &times, &shown(&values[0]), &shown(&values[2]));
            plot.add(band.fill_color(color.gamma_multiply(0.22)));
            let middle: Vec<[f64; 2]> =
                times.iter().zip(shown(&values[1])).map(|(x, y)| [*x, y]).collect();
            plot.line(Line::new("", middle).color(color).width(1.5));
            shown(limits).into_iter().for_each(|y| {
                plot.hline(HLine::new("", y).color(theme::ERROR).style(LineStyle::dashed_dense()))
            });
        }
        age.inspect(|age| plot.vline(VLine::new("", age * across).color(Color32::WHITE)));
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
        "Against a particle's age. The band is what Wave spans. Gravity and forces come on top of a law of travel.",
    );
    let response = named(plot.response, Role::Canvas, &title).on_hover_text(tip);
    if let Some((pointer, age)) = response.interact_pointer_pos().zip(age) {
        let wanted =
            (plot.transform.value_from_position(pointer).x / across).clamp(0.0, end * 0.999);
        app.preview.scrub(app.preview.playhead().1 + Ticks::from_seconds(wanted - age));
    }
}
