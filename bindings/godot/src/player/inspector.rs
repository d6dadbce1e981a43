//! A preset's parameters and targets as properties, which can be edited, saved and animated.

use super::ArcsparkPlayer2D;
use super::targets::Target;
use crate::values;
use arcspark::{ParameterInfo, ParameterValue};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use std::mem::discriminant;

const PARAMETERS: &str = "parameters/";
const TARGETS: &str = "targets/";

impl ArcsparkPlayer2D {
    pub(super) fn preset_properties(&self) -> Vec<PropertyInfo> {
        let Some(effect) = self.player.as_ref().map(arcspark::Player::effect) else {
            return Vec::new();
        };
        let parameters = effect.parameters().iter().map(|info| {
            let is_set =
                self.parameters.get(&info.name).is_some_and(|value| *value != info.default);
            saved_if(is_set, parameter(info))
        });
        let targets = effect.targets().map(|name| {
            let path = PropertyInfo::new_export::<NodePath>(&format!("{TARGETS}{name}"));
            let path = path.with_hint_info(hint(PropertyHint::NODE_PATH_VALID_TYPES, "Node2D"));
            saved_if(matches!(self.targets.get(name), Some(Target::Path(_))), path)
        });
        parameters.chain(targets).collect()
    }

    pub(super) fn preset_property(&self, property: &str) -> Option<Variant> {
        if let Some(name) = property.strip_prefix(PARAMETERS) {
            return self.player.as_ref()?.parameter(name).map(values::from_parameter);
        }
        match self.targets.get(property.strip_prefix(TARGETS)?) {
            Some(Target::Path(path)) => Some(path.to_variant()),
            _ => self.preset_default(property),
        }
    }

    pub(super) fn preset_default(&self, property: &str) -> Option<Variant> {
        let Some(name) = property.strip_prefix(PARAMETERS) else {
            return property.starts_with(TARGETS).then(|| NodePath::default().to_variant());
        };
        let parameters = self.player.as_ref()?.effect().parameters();
        Some(values::from_parameter(parameters.iter().find(|info| info.name == name)?.default))
    }

    /// The node keeps it for other effects, unless this effect has that name with the other kind.
    pub(super) fn remember_parameter(&mut self, name: &str, value: ParameterValue) {
        let present = self.player.as_ref().and_then(|player| player.parameter(name));
        if present.is_none_or(|present| discriminant(&present) == discriminant(&value)) {
            self.parameters.insert(name.into(), value);
        }
    }

    /// A scene may set these before its effect, or for an effect that has since lost them.
    pub(super) fn set_preset_property(&mut self, property: &str, value: &Variant) -> bool {
        if let Some(name) = property.strip_prefix(PARAMETERS)
            && let Ok(value) = values::to_parameter(value)
        {
            self.remember_parameter(name, value);
            self.change(|player| player.set_parameter(name, value));
            true
        } else if let Some(name) = property.strip_prefix(TARGETS)
            && let Ok(target) = value.try_to().map(Target::Path).or_else(|_| Target::new(value))
        {
            match target {
                Target::Path(path) if path.is_empty() => self.targets.remove(name),
                target => self.targets.insert(name.into(), target),
            };
            true
        } else {
            false
        }
    }
}

fn parameter(info: &ParameterInfo) -> PropertyInfo {
    let name = format!("{PARAMETERS}{}", info.name);
    if matches!(info.default, ParameterValue::Number(_)) {
        let range = format!("{},{},0.001", info.min, info.max);
        PropertyInfo::new_export::<f64>(&name).with_hint_info(hint(PropertyHint::RANGE, &range))
    } else {
        PropertyInfo::new_export::<Color>(&name)
            .with_hint_info(hint(PropertyHint::COLOR_NO_ALPHA, ""))
    }
}

fn hint(hint: PropertyHint, text: &str) -> PropertyHintInfo {
    PropertyHintInfo { hint, hint_string: text.into() }
}

/// A value that the scene leaves alone follows the preset when that changes.
fn saved_if(is_set: bool, property: PropertyInfo) -> PropertyInfo {
    let usage = if is_set { PropertyUsageFlags::DEFAULT } else { PropertyUsageFlags::EDITOR };
    PropertyInfo { usage, ..property }
}
