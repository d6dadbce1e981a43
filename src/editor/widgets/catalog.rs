//! The names in a preset, for controls to offer.

use crate::ballistics::formula::FormulaParameter;
use crate::effect::{Parameter, Preset, references};
use crate::schema::{Named, Reference};
use std::collections::BTreeSet;

/// What controls can refer to.
#[derive(Default)]
pub struct Catalog {
    pub rails: Vec<String>,
    pub markers: Vec<String>,
    pub targets: Vec<String>,
    pub colliders: Vec<String>,
    pub emitters: Vec<String>,
    pub folders: Vec<String>,
    pub parameters: Named<Parameter>,
    pub formula_parameters: Vec<FormulaParameter>,
    pub signals: Vec<String>,
}

impl Catalog {
    pub fn emitters_but(&self, own: &str) -> Vec<String> {
        self.emitters.iter().filter(|name| *name != own).cloned().collect()
    }

    pub fn of(preset: &Preset) -> Self {
        let markers: BTreeSet<String> = references(preset, &[Reference::Marker])
            .into_iter()
            .map(|found| found.1.to_owned())
            .collect();
        let folders: BTreeSet<String> =
            preset.emitters.iter().filter_map(|it| it.folder.clone()).collect();
        Self {
            folders: folders.into_iter().collect(),
            rails: preset.rails.keys().cloned().collect(),
            parameters: preset.parameters.clone(),
            formula_parameters: preset.formula_parameters(),
            signals: preset.signals().into_iter().map(str::to_owned).collect(),
            markers: markers.into_iter().collect(),
            targets: preset.targets.keys().cloned().collect(),
            colliders: preset.colliders.keys().cloned().collect(),
            emitters: preset.emitters.iter().map(|emitter| emitter.name.clone()).collect(),
        }
    }
}
