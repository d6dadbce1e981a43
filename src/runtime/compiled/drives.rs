//! An emitter's drives, with their parameters resolved.

use crate::ballistics::formula::{self, FormulaParameter};
use crate::effect::{Drive, DriveInput, Driven, Emission, Emitter, Parameter, Preset};
use crate::message::message;
use crate::schema::{At, Problem, Reference, check, limits};
use crate::values::{CompiledCurve, CompiledGradient};

/// A [`DriveInput`].
#[derive(Clone, Copy, Debug)]
pub enum CompiledDriveInput {
    Number(usize),
    Color(usize),
    Cycle,
    EmitterSpeed { top: f32 },
    Speed { top: f32 },
}

#[derive(Debug)]
pub struct CompiledDrive {
    pub input: CompiledDriveInput,
    pub property: Driven,
    pub curve: Option<CompiledCurve>,
    pub gradient: Option<CompiledGradient>,
    /// The cost of an effect is worked out from these, so no result may leave them.
    pub results: (f32, f32),
}

#[derive(Debug)]
pub struct CompiledDrives {
    pub at_birth: Vec<CompiledDrive>,
    pub live: Vec<CompiledDrive>,
    /// A color parameter, if it is all that changes the color or the alpha in each frame.
    pub only_live_tint: Option<usize>,
    /// So many times the preset's births are scheduled, and `Amount` keeps a share of them.
    pub surplus: u64,
    /// Bursts are scheduled so many times larger again, and `Count` keeps a share of that.
    pub burst_surplus: u64,
    /// How many of the effect's parameters each particle stores for formulas: none or all.
    pub stored_parameters: usize,
    /// Likewise for the parent's index and the repeats' numbers.
    pub stored_numbers: usize,
}

impl CompiledDrive {
    fn new(drive: &Drive, preset: &Preset) -> Result<Self, Problem> {
        let input = match &drive.by {
            DriveInput::Cycle => CompiledDriveInput::Cycle,
            DriveInput::EmitterSpeed(top) => CompiledDriveInput::EmitterSpeed { top: *top as f32 },
            DriveInput::Speed(top) => CompiledDriveInput::Speed { top: *top as f32 },
            DriveInput::Parameter(name) => {
                let index = preset.parameters.index_of(Reference::Parameter, name)?;
                match preset.parameters[name] {
                    Parameter::Number(_) => CompiledDriveInput::Number(index),
                    Parameter::Color(_) if drive.property == Driven::Color => {
                        CompiledDriveInput::Color(index)
                    }
                    Parameter::Color(_) => {
                        return Err(message!("a color parameter can only drive a color").into());
                    }
                }
            }
        };
        Ok(Self {
            input,
            property: drive.property,
            curve: CompiledCurve::new(&drive.curve),
            gradient: CompiledGradient::new(&drive.gradient),
            results: (drive.results().0 as f32, drive.results().1 as f32),
        })
    }
}

impl CompiledDrives {
    pub fn new(emitter: &Emitter, preset: &Preset) -> Result<Self, Problem> {
        let mut at_birth = Vec::new();
        let mut live = Vec::new();
        for (index, drive) in emitter.drives.iter().enumerate() {
            let compiled = CompiledDrive::new(drive, preset).at("by").at(index)?;
            if drive.live { &mut live } else { &mut at_birth }.push(compiled);
        }
        let reads_parameters =
            formula::reads(&emitter.ballistic, &|name| name.starts_with(FormulaParameter::PREFIX));
        let has_numbers = formula::reads(&emitter.ballistic, &formula::is_shot_number);
        let rule =
            message!("the drives could make a life longer than the limit of {} s", limits::SECONDS);
        Problem::unless(emitter.possible_lifetimes().high() <= limits::SECONDS, rule)?;
        // An image has no more pieces than it is cut into.
        let surplus = |property| match emitter.shatter {
            Some(_) => 1,
            None => emitter.driven_range(property).high().ceil().max(1.0) as u64,
        };
        let has_alpha =
            emitter.fade_on_stop.is_some() || emitter.drives_of(Driven::Alpha).next().is_some();
        let mut tints =
            live.iter().filter(|drive| drive.property == Driven::Color).map(|drive| drive.input);
        let only_live_tint = match (tints.next(), tints.next()) {
            (Some(CompiledDriveInput::Color(index)), None) if !has_alpha => Some(index),
            _ => None,
        };
        Ok(Self {
            at_birth,
            live,
            only_live_tint,
            surplus: surplus(Driven::Amount),
            burst_surplus: surplus(Driven::Count),
            stored_numbers: if has_numbers { 1 + limits::REPEATS } else { 0 },
            stored_parameters: if reads_parameters { preset.parameters.len() } else { 0 },
        })
    }

    /// The emission that is scheduled. A whole factor keeps a ring's count exact.
    pub fn scheduled(&self, emission: &Emission) -> Result<Emission, Problem> {
        let mut more = emission.clone();
        let factor = self.surplus as f64;
        more.rate *= factor;
        for burst in more.bursts.iter_mut() {
            burst.count.0 = burst.count.0.saturating_mul(self.burst_surplus);
        }
        let group = Some(&mut more.group).filter(|group| group.0 > 1);
        let counts = more.bursts.iter_mut().map(|burst| &mut burst.count).chain(group);
        for count in
            counts.chain(more.population.iter_mut().map(|population| &mut population.count))
        {
            count.0 = count.0.saturating_mul(self.surplus);
        }
        if let Some(distance) = &mut more.distance {
            distance.spacing /= factor;
            distance.max_rate *= factor;
        }
        check(&more).map_err(|problem| message!("at the largest amount, {}", problem))?;
        Ok(more)
    }

    /// Whether any of these properties is set at birth.
    pub fn sets(&self, properties: &[Driven]) -> bool {
        self.at_birth.iter().any(|drive| properties.contains(&drive.property))
    }

    pub fn changes_flight(&self) -> bool {
        self.sets(&[Driven::Speed, Driven::Spread])
            || self.stored_parameters + self.stored_numbers > 0
    }

    pub fn reads_emitter_speed(&self) -> bool {
        self.at_birth
            .iter()
            .any(|drive| matches!(drive.input, CompiledDriveInput::EmitterSpeed { .. }))
    }
}
