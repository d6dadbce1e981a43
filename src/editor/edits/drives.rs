//! Adding drives, and the parameters that they and formulas read.

use super::names;
use crate::ballistics::formula::{self, FormulaParameter, tokens};
use crate::editor::words::tr;
use crate::effect::{Drive, DriveInput, Driven, Number, Parameter, Preset, refers_to};
use crate::schema::{Named, Node, Reference, limits, walk_mut};
use crate::values::{Ease, Key, Rgb, Stop};

pub const PROPERTIES: [(Driven, &str); 15] = [
    (Driven::Amount, "Amount"),
    (Driven::Count, "Count"),
    (Driven::Lifetime, "Lifetime"),
    (Driven::Speed, "Speed"),
    (Driven::Spread, "Spread"),
    (Driven::Direction, "Direction"),
    (Driven::Size, "Size"),
    (Driven::Height, "Height"),
    (Driven::Alpha, "Alpha"),
    (Driven::Color, "Color"),
    (Driven::ShapeScale, "Shape scale"),
    (Driven::PositionX, "Position x"),
    (Driven::PositionY, "Position y"),
    (Driven::Gravity, "Gravity"),
    (Driven::Noise, "Noise strength"),
];
const NEW_COLOR: Rgb = Rgb([70, 170, 255]);

pub fn label(property: Driven) -> &'static str {
    PROPERTIES.iter().find(|known| known.0 == property).map_or("", |known| known.1)
}

pub fn input_label(input: &DriveInput) -> &str {
    match input {
        DriveInput::Parameter(name) => name,
        DriveInput::Cycle => tr("Keys on the timeline"),
        DriveInput::EmitterSpeed(_) => tr("The emitter's speed"),
        DriveInput::Speed(_) => tr("The particle's speed"),
    }
}

/// All that can drive a property.
pub fn inputs(parameters: &Named<Parameter>, property: Driven) -> Vec<DriveInput> {
    let suits = |parameter: &Parameter| {
        property == Driven::Color || matches!(parameter, Parameter::Number(_))
    };
    let named = parameters
        .iter()
        .filter(|(_, parameter)| suits(parameter))
        .map(|(name, _)| DriveInput::Parameter(name.clone()));
    let speed = property.is_look().then_some(DriveInput::Speed(300.0));
    named.chain([DriveInput::Cycle, DriveInput::EmitterSpeed(300.0)]).chain(speed).collect()
}

/// A drive whose effect shows at once.
pub fn starter(property: Driven, by: DriveInput) -> Drive {
    let values: &[f64] = match (property, &by) {
        (Driven::Color, _) => &[],
        (Driven::Direction, DriveInput::Cycle) => &[-30.0, 30.0, -30.0],
        (Driven::Direction, _) => &[-45.0, 45.0],
        (Driven::PositionX | Driven::PositionY, DriveInput::Cycle) => &[-100.0, 100.0, -100.0],
        (Driven::PositionX | Driven::PositionY, _) => &[-100.0, 100.0],
        (_, DriveInput::Cycle) => &[1.0, 0.25, 1.0],
        (Driven::Amount | Driven::Alpha, _) => &[0.0, 1.0],
        _ => &[0.3, 1.0],
    };
    let ease = if by == DriveInput::Cycle { Ease::Smooth } else { Ease::Linear };
    let key = |(n, &value): (usize, &f64)| Key {
        at: n as f64 / (values.len() - 1) as f64,
        value,
        ease,
        ..Key::default()
    };
    let stops = [(0.0, NEW_COLOR), (1.0, Rgb::WHITE)].map(|(at, value)| Stop {
        at,
        value,
        ..Stop::default()
    });
    Drive {
        curve: values.iter().enumerate().map(key).collect(),
        gradient: stops.into_iter().filter(|_| property == Driven::Color).collect(),
        live: matches!(by, DriveInput::Speed(_)),
        by,
        property,
    }
}

/// A parameter with this name, or with the first free one like it, which formulas can read too.
pub fn add_parameter(preset: &mut Preset, wanted: &str, is_color: bool) -> String {
    let mut candidates =
        (1..).map(|n| if n == 1 { wanted.to_owned() } else { format!("{wanted}{n}") });
    let name = candidates.find(|name| !preset.parameters.contains_key(name)).unwrap_or_default();
    let parameter =
        if is_color { Parameter::Color(NEW_COLOR) } else { Parameter::Number(Number::default()) };
    preset.parameters.insert(name.clone(), parameter);
    name
}

/// Without an input, it makes a parameter for it.
pub fn add(preset: &mut Preset, emitter: usize, property: Driven, by: Option<DriveInput>) {
    if preset.emitters.get(emitter).is_none_or(|emitter| emitter.drives.len() >= limits::DRIVES) {
        return;
    }
    let wanted = match property {
        Driven::Count => "difficulty".into(),
        _ => label(property).to_lowercase().replace(' ', "_"),
    };
    let by = by.unwrap_or_else(|| {
        DriveInput::Parameter(add_parameter(preset, &wanted, property == Driven::Color))
    });
    let mut drive = starter(property, by);
    if is_by_color(&drive, &preset.parameters) {
        drive.gradient.clear();
    }
    preset.emitters[emitter].drives.push(drive);
}

pub fn is_by_color(drive: &Drive, parameters: &Named<Parameter>) -> bool {
    let DriveInput::Parameter(name) = &drive.by else { return false };
    matches!(parameters.get(name), Some(Parameter::Color(_)))
}

fn in_formula(name: &str) -> String {
    format!("{}{name}", FormulaParameter::PREFIX)
}

/// Whether a drive or a formula reads the parameter.
pub fn reads_parameter(root: &dyn Node, name: &str) -> bool {
    let word = in_formula(name);
    refers_to(root, &[Reference::Parameter], name) || formula::reads(root, &|it| it == word)
}

fn replace_in_formulas(root: &mut dyn Node, name: &str, with: &str) {
    let word = in_formula(name);
    walk_mut(root, &mut |place, node| {
        if let Some(text) = node.get_mut::<String>().filter(|_| place.field.is_formula) {
            let uses: Vec<_> = tokens(text)
                .map(|token| token.span)
                .filter(|span| text[span.clone()] == word)
                .collect();
            for span in uses.into_iter().rev() {
                text.replace_range(span, with);
            }
        }
    });
}

pub fn rename_parameter(preset: &mut Preset, from: &str, to: &str) {
    let to =
        names::rename(&mut preset.parameters, &mut preset.emitters, Reference::Parameter, from, to);
    replace_in_formulas(&mut preset.emitters, from, &in_formula(&to));
}

/// Its drives go with it, and formulas get its value instead.
pub fn remove_parameter(preset: &mut Preset, name: &str) {
    if let Some(Parameter::Number(number)) = preset.parameters.remove(name) {
        replace_in_formulas(&mut preset.emitters, name, &format!("({})", number.clamped()));
    }
    for emitter in preset.emitters.iter_mut() {
        emitter.drives.retain(|drive| !refers_to(drive, &[Reference::Parameter], name));
    }
}
