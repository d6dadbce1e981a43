//! A player. The `Player` class extends this one, so these comments are its documentation.

use crate::effect::RawEffect;
use crate::records;
use arcspark::{Area, Cue, Obstacle, Player, SignalError, TriggerId, UnknownName};
use wasm_bindgen::prelude::*;

/// A playing copy of an effect. Its setters ignore a number that is not finite.
#[wasm_bindgen]
pub struct RawPlayer(pub(crate) Player);

fn no_area() -> JsError {
    JsError::new("an area is a circle or a rectangle")
}

/// No numbers are no area.
fn area(flat: &[f32]) -> Result<Option<Area>, JsError> {
    match records::shape(flat) {
        Some(Obstacle::Outline(area)) => Ok(Some(area)),
        Some(_) => Err(no_area()),
        None => Ok(None),
    }
}

fn borrowed(names: Option<&Vec<String>>) -> Option<Vec<&str>> {
    names.map(|names| names.iter().map(String::as_str).collect())
}

impl RawPlayer {
    /// An effect with no emitters stands in for one that failed to load, so it takes any name.
    fn named<T: Default>(
        &mut self,
        call: impl FnOnce(&mut Player) -> Result<T, UnknownName>,
    ) -> Result<T, JsError> {
        let is_blank = self.0.effect().emitters().next().is_none();
        call(&mut self.0)
            .or_else(|error| if is_blank { Ok(T::default()) } else { Err(error.into()) })
    }
}

#[wasm_bindgen]
impl RawPlayer {
    /// Starts at time 0, at the origin.
    #[wasm_bindgen(constructor)]
    pub fn new(effect: &RawEffect) -> Self {
        Self(effect.0.play())
    }

    /// Seconds since the start. It runs on from cycle to cycle.
    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.0.time()
    }

    /// Whether nothing is left to see and nothing more will be born.
    #[wasm_bindgen(getter)]
    pub fn finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Whether nothing is left to see, and nothing will be born until the game makes a call.
    /// An effect that waits for a signal is idle, and has not finished.
    #[wasm_bindgen(getter)]
    pub fn idle(&self) -> bool {
        self.0.is_idle()
    }

    /// How many particles are alive.
    #[wasm_bindgen(getter = liveCount)]
    pub fn live_count(&mut self) -> usize {
        self.0.live_count()
    }

    /// Plays on. While the game is paused, go on calling it with 0: hit tests then report only what
    /// overlaps, and a move leaves no particles along its way.
    pub fn advance(&mut self, seconds: f64) {
        self.0.advance(seconds);
    }

    /// Jumps to a time, forwards or backwards. Triggers, signals, kills and a stop are forgotten.
    pub fn seek(&mut self, seconds: f64) {
        self.0.seek(seconds);
    }

    /// Goes back to time 0, keeping its pose, targets and other settings.
    pub fn restart(&mut self) {
        self.0.restart();
    }

    /// @internal
    pub fn _restart_with_seed(&mut self, high: u32, low: u32) {
        self.0.restart_with_seed(records::joined(high, low));
    }

    /// Moves the effect. Births in the next step are spread along the way there.
    #[wasm_bindgen(js_name = setPosition)]
    pub fn set_position(&mut self, x: f32, y: f32) {
        self.0.set_position([x, y]);
    }

    /// Sets the position, the rotation, the scale and the mirroring from a 2D matrix, as a canvas takes it.
    #[wasm_bindgen(js_name = setTransform)]
    pub fn set_transform(&mut self, a: f32, b: f32, c: f32, d: f32, x: f32, y: f32) {
        self.0.set_transform([a, b], [c, d], [x, y]);
    }

    /// Moves the effect at once, leaving no particles in between.
    pub fn teleport(&mut self, x: f32, y: f32) {
        self.0.teleport([x, y]);
    }

    /// Turns the whole effect clockwise. The default is 0.
    #[wasm_bindgen(js_name = setRotation)]
    pub fn set_rotation(&mut self, degrees: f32) {
        self.0.set_rotation(degrees);
    }

    /// Scales the whole effect. The default is 1.
    #[wasm_bindgen(js_name = setScale)]
    pub fn set_scale(&mut self, scale: f32) {
        self.0.set_scale(scale);
    }

    /// Flips the effect left to right, before it is turned. The default is false.
    #[wasm_bindgen(js_name = setMirrored)]
    pub fn set_mirrored(&mut self, mirrored: bool) {
        self.0.set_mirrored(mirrored);
    }

    /// Multiplies the colour of everything. The default is all 1.
    #[wasm_bindgen(js_name = setTint)]
    pub fn set_tint(&mut self, red: f32, green: f32, blue: f32, alpha: f32) {
        self.0.set_tint([red, green, blue, alpha]);
    }

    /// Puts a target at a place in the world. Returns false if the effect has no such target.
    #[wasm_bindgen(js_name = setTarget)]
    pub fn set_target(&mut self, name: &str, x: f32, y: f32) -> bool {
        self.0.set_target(name, [x, y])
    }

    /// States the velocity that particles inherit. Call it in each frame if the game moves the effect
    /// at another rate than it advances it. With no numbers, it is worked out from the moves again.
    #[wasm_bindgen(js_name = setVelocity)]
    pub fn set_velocity(&mut self, x: Option<f32>, y: Option<f32>) {
        self.0.set_velocity(x.zip(y).map(Into::into));
    }

    /// Whether the gravity of new particles keeps its direction when the effect is turned.
    /// The default is false.
    #[wasm_bindgen(js_name = setWorldGravity)]
    pub fn set_world_gravity(&mut self, in_world: bool) {
        self.0.set_world_gravity(in_world);
    }

    /// Adds an offset to every position in the world, for a game that moves its origin.
    #[wasm_bindgen(js_name = shiftWorld)]
    pub fn shift_world(&mut self, x: f32, y: f32) {
        self.0.shift_world([x, y]);
    }

    /// Swaps in another effect, such as a reloaded one. It keeps the time and all that you have set.
    #[wasm_bindgen(js_name = setEffect)]
    pub fn set_effect(&mut self, effect: &RawEffect) {
        self.0.set_effect(&effect.0);
    }

    /// Whether events were lost, because more than 1,000,000 were waiting or a step was too long.
    #[wasm_bindgen(getter = hasDroppedEvents)]
    pub fn has_dropped_events(&self) -> bool {
        self.0.has_dropped_events()
    }

    /// How many particles triggers may have at once. The default is 1,000,000.
    #[wasm_bindgen(js_name = setTriggerBudget)]
    pub fn set_trigger_budget(&mut self, particles: usize) {
        self.0.set_trigger_budget(particles);
    }

    /// Stops the effect and its triggers so far from emitting. Live particles play out.
    #[wasm_bindgen(js_name = stopEmitting)]
    pub fn stop_emitting(&mut self) {
        self.0.stop_emitting();
    }

    /// Makes the effect stop as its present cycle ends, so that a loop plays once and finishes.
    #[wasm_bindgen(js_name = stopAfterCycle)]
    pub fn stop_after_cycle(&mut self) {
        self.0.stop_after_cycle();
    }

    /// For a game that tests hits on another tick than it advances. Call it after each tick's tests, and
    /// they look back to the last call instead of over the last step.
    #[wasm_bindgen(js_name = beginSweep)]
    pub fn begin_sweep(&mut self) {
        self.0.begin_sweep();
    }

    /// Turns the emission off and on. Off ends `endless` particles, and on brings them back. Other
    /// particles are untouched, and triggers still play.
    #[wasm_bindgen(js_name = setEmitting)]
    pub fn set_emitting(&mut self, emitting: bool) {
        self.0.set_emitting(emitting);
    }

    /// False after the emission has been turned off or stopped.
    #[wasm_bindgen(getter)]
    pub fn emitting(&self) -> bool {
        self.0.is_emitting()
    }

    /// Turns one emitter off or on. It throws if there is no such emitter.
    #[wasm_bindgen(js_name = setEmitterEnabled)]
    pub fn set_emitter_enabled(&mut self, name: &str, enabled: bool) -> Result<(), JsError> {
        self.named(|player| player.set_emitter_enabled(name, enabled))
    }

    /// Ends the emitters whose `until` is this signal, and starts those that wait for it. Returns false
    /// if earlier signals have used up the budget. It throws if there is no such signal.
    pub fn signal(&mut self, name: &str) -> Result<bool, JsError> {
        self.named(|player| match player.signal(name) {
            Err(SignalError::Unknown(unknown)) => Err(unknown),
            sent => Ok(sent.is_ok()),
        })
    }

    /// Removes every particle and trail without a death. The effect goes on emitting.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// @internal
    pub fn _kill(&mut self, high: u32, low: u32) -> bool {
        self.0.kill(records::joined(high, low))
    }

    /// @internal
    pub fn _record_events(&mut self, record: bool) {
        self.0.record_events(record);
    }

    /// @internal
    pub fn _set_parameter(&mut self, name: &str, value: &[f32]) -> Result<(), JsError> {
        self.named(|player| player.set_parameter(name, records::parameter_value(value)))
    }

    /// @internal
    pub fn _parameter(&self, name: &str) -> Vec<f32> {
        self.0.parameter(name).map(records::flat_value).unwrap_or_default()
    }

    /// `own` is x, y, the tint, the rotation and the scale. Each name has three `values`, with NaN for those
    /// that it lacks, and the first names are those of the `targets`.
    /// @internal
    pub fn _trigger(
        &mut self,
        own: &[f32],
        text: Option<String>,
        names: Vec<String>,
        values: &[f32],
        targets: usize,
    ) -> Result<bool, JsError> {
        let &[x, y, red, green, blue, rotation, scale] = own else {
            return Err(JsError::new("a tint has three channels"));
        };
        let named = || names.iter().map(String::as_str).zip(values.as_chunks::<3>().0);
        let parameters: Vec<_> = named()
            .skip(targets)
            .map(|(name, value)| {
                (name, records::parameter_value(&value[..if value[1].is_nan() { 1 } else { 3 }]))
            })
            .collect();
        let targets: Vec<_> =
            named().take(targets).map(|(name, &[x, y, _])| (name, [x, y])).collect();
        let cue = Cue::at([x, y])
            .tint([red, green, blue])
            .rotation(rotation)
            .scale(scale)
            .targets(&targets)
            .parameters(&parameters);
        self.named(|player| player.effect().check_cue(&cue))?;
        Ok(self.0.trigger(text.as_deref().map_or(cue, |text| cue.text(text))).is_ok())
    }

    /// @internal
    pub fn _set_obstacles(&mut self, flat: &[f32]) {
        self.0.set_obstacles(&flat.chunks(5).filter_map(records::shape).collect::<Vec<_>>());
    }

    /// @internal
    pub fn _hits(
        &mut self,
        flat: &[f32],
        emitters: Option<Vec<String>>,
    ) -> Result<Vec<f64>, JsError> {
        let area = area(flat)?.ok_or_else(no_area)?;
        let names = borrowed(emitters.as_ref());
        self.named(|player| Ok(records::contacts(player.contacts(area, names.as_deref())?)))
    }

    /// The handle of the last trigger that was played.
    #[wasm_bindgen(getter = lastTrigger)]
    pub fn last_trigger(&self) -> Option<u32> {
        self.0.last_trigger().map(|id| id.0)
    }

    /// Moves one trigger, with its `Local` particles. Returns false if it is over.
    #[wasm_bindgen(js_name = moveTrigger)]
    pub fn move_trigger(&mut self, trigger: u32, x: f32, y: f32) -> bool {
        self.0.move_trigger(TriggerId(trigger), [x, y])
    }

    /// Gives one trigger its own place for a target. Returns false if it is over.
    #[wasm_bindgen(js_name = setTriggerTarget)]
    pub fn set_trigger_target(
        &mut self,
        trigger: u32,
        name: &str,
        x: f32,
        y: f32,
    ) -> Result<bool, JsError> {
        self.named(|player| player.set_trigger_target(TriggerId(trigger), name, [x, y]))
    }

    /// Stops one trigger from emitting. Returns false if it is over.
    #[wasm_bindgen(js_name = stopTrigger)]
    pub fn stop_trigger(&mut self, trigger: u32) -> bool {
        self.0.stop_trigger(TriggerId(trigger))
    }

    /// Leaves out an emitter's sprites, for a game that puts objects of its own on its particles.
    #[wasm_bindgen(js_name = setSpritesHidden)]
    pub fn set_sprites_hidden(&mut self, emitter: &str, hidden: bool) -> Result<(), JsError> {
        self.named(|player| player.set_sprites_hidden(emitter, hidden))
    }

    /// Each has its id, x and y.
    /// @internal
    pub fn _set_targets(&mut self, name: &str, flat: &[f64]) -> Result<(), JsError> {
        let member = |&[id, x, y]: &[f64; 3]| (id as u64, [x as f32, y as f32]);
        let members: Vec<_> = flat.as_chunks().0.iter().map(member).collect();
        self.named(|player| player.set_targets(name, &members))
    }

    /// @internal
    pub fn _set_region(
        &mut self,
        flat: &[f32],
        emitters: Option<Vec<String>>,
    ) -> Result<(), JsError> {
        let region = area(flat)?;
        let names = borrowed(emitters.as_ref());
        self.named(|player| player.set_region(region, names.as_deref()))
    }

    /// @internal
    pub fn _cancel(
        &mut self,
        flat: &[f32],
        emitters: Option<Vec<String>>,
    ) -> Result<usize, JsError> {
        let area = area(flat)?;
        let names = borrowed(emitters.as_ref());
        self.named(|player| player.cancel(area, names.as_deref()))
    }

    /// @internal
    pub fn _restore(&mut self, snapshot: &Self) {
        self.0.clone_from(&snapshot.0);
    }

    /// @internal
    pub fn _effect(&self) -> RawEffect {
        RawEffect(self.0.effect().clone())
    }

    /// @internal
    pub fn _marker_name(&self, index: usize) -> Option<String> {
        self.0.effect().markers().get(index).map(|marker| marker.name.clone())
    }

    /// The shake and the hit-stop.
    /// @internal
    pub fn _marker_feel(&self, index: usize) -> Vec<f32> {
        self.0
            .effect()
            .markers()
            .get(index)
            .map(|it| vec![it.shake, it.hit_stop])
            .unwrap_or_default()
    }

    /// @internal
    pub fn _particles(&mut self, emitter: Option<String>) -> Result<Vec<f64>, JsError> {
        self.named(|player| {
            Ok(records::particles(match &emitter {
                Some(name) => player.particles_of(name)?,
                None => player.particles(),
            }))
        })
    }

    /// @internal
    pub fn _events(&mut self) -> Vec<f64> {
        self.0.drain_events().flat_map(records::event).collect()
    }

    /// @internal
    pub fn _bounds(&mut self) -> Vec<f32> {
        self.0.bounds().map(|bounds| [bounds.min, bounds.max].concat()).unwrap_or_default()
    }

    /// @internal
    pub fn _batches(&mut self) -> Vec<f64> {
        self.0.batches().flat_map(records::batch).collect()
    }
}
