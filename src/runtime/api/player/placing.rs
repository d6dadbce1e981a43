//! Where the effect is, and what is around it.

use super::{Opening, Player, Pose, Vec2};
use crate::Obstacle;
use crate::runtime::compiled::CompiledEmitter;
use crate::runtime::{ParameterValue, UnknownName};

const MIN_SCALE: f32 = 1e-4;

impl Player {
    fn change_pose(&mut self, change: impl FnOnce(&mut Pose)) {
        let now = self.now();
        let mut pose = self.world.scene.pose;
        change(&mut pose);
        let is_finite = pose.position.is_finite()
            && [pose.degrees, pose.scale, pose.flip].iter().all(|part| part.is_finite());
        if is_finite && pose != self.world.scene.pose {
            self.scene_mut().pose = pose;
            if !self.has_run {
                self.world.scene.teleport();
                self.world.scene.hold_at(now);
            }
        }
    }

    /// Moves the effect. Births in the next step are spread along the way there.
    pub fn set_position(&mut self, position: [f32; 2]) {
        self.change_pose(|pose| pose.position = position.into());
    }

    /// Follows an engine's transform, given as the images of the x axis, the y axis and the origin.
    /// It sets the position, the rotation, the scale and the mirroring. An effect is not stretched or
    /// skewed, so the y axis gives its rotation and its scale.
    ///
    /// ```
    /// let mut player = arcspark::load("presets/fountain.ron")?.play();
    /// // A quarter turn clockwise, at twice the size.
    /// player.set_transform([0.0, 2.0], [-2.0, 0.0], [400.0, 300.0]);
    /// # Ok::<(), arcspark::Error>(())
    /// ```
    pub fn set_transform(&mut self, x_axis: [f32; 2], y_axis: [f32; 2], origin: [f32; 2]) {
        let right = Vec2::from(x_axis);
        let down = Vec2::from(y_axis);
        self.change_pose(|pose| {
            pose.position = origin.into();
            pose.scale = down.length().clamp(MIN_SCALE, f32::INFINITY);
            // A transform that flattens everything says nothing of the rest.
            if right.cross(down) != 0.0 {
                pose.degrees =
                    libm::atan2(f64::from(-down.x), down.y.into()).to_degrees() as f32 + 0.0;
                pose.flip = right.cross(down).signum();
            }
        });
    }

    /// Moves the effect at once, leaving no particles in between. Its ribbons break there.
    pub fn teleport(&mut self, position: [f32; 2]) {
        self.set_position(position);
        self.scene_mut().teleport();
    }

    /// Turns the whole effect clockwise, its colliders too. The default is 0°.
    /// Its gravity turns with it, unless [`set_world_gravity`](Self::set_world_gravity) is on.
    pub fn set_rotation(&mut self, degrees: f32) {
        self.change_pose(|pose| pose.degrees = degrees);
    }

    /// Scales the whole effect, by at least 0.0001. The default is 1.
    pub fn set_scale(&mut self, scale: f32) {
        self.change_pose(|pose| pose.scale = crate::math::max(scale, MIN_SCALE));
    }

    /// Flips the effect left to right, before it is turned. The default is false.
    pub fn set_mirrored(&mut self, mirrored: bool) {
        self.change_pose(|pose| pose.flip = if mirrored { -1.0 } else { 1.0 });
    }

    /// Multiplies the red, green, blue and alpha of everything. The default is all 1.
    pub fn set_tint(&mut self, tint: [f32; 4]) {
        if tint.iter().all(|channel| channel.is_finite()) && tint != self.world.scene.tint {
            self.scene_mut().tint = tint;
        }
    }

    /// Puts one of the effect's targets at a place in the world. Until then it is where the preset
    /// has it, and moves with the effect. Returns false if the effect has no such target.
    pub fn set_target(&mut self, name: &str, position: [f32; 2]) -> bool {
        let index = self.effect.0.target_named(name);
        let is_new = |&index: &usize| {
            let known = self.world.scene.targets[index].single().map(|member| member.place);
            Vec2::from(position).is_finite() && known != Some(position.into())
        };
        if let Some(index) = index.filter(is_new) {
            self.put_target(index, &[(0, position)], false);
        }
        index.is_some()
    }

    /// Makes a target a list, such as the enemies on screen. Each has an id of the game's own, and a
    /// place in the world. Give the whole list again whenever it changes. The emitter's `targeting`
    /// says which one a particle takes, and what it does when that one is gone.
    ///
    /// ```
    /// let mut salvo = arcspark::load("presets/homing-salvo.ron")?.play();
    /// salvo.set_targets("enemy", &[(7, [300.0, -90.0]), (8, [300.0, 90.0])])?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the effect has no such target.
    pub fn set_targets(
        &mut self,
        name: &str,
        members: &[(u64, [f32; 2])],
    ) -> Result<(), UnknownName> {
        let index = self.effect.target_named(name)?;
        self.put_target(index, members, true);
        Ok(())
    }

    fn put_target(&mut self, index: usize, members: &[(u64, [f32; 2])], is_list: bool) {
        let now = self.now();
        let has_run = self.has_run;
        let target = &mut self.scene_mut().targets[index];
        target.set(members, is_list, now);
        if !has_run {
            target.hold(now);
        }
    }

    /// Sets a number or a colour that the effect's drives and formulas read. It is kept within its range.
    ///
    /// ```
    /// let mut player = arcspark::load("presets/thruster.ron")?.play();
    /// player.set_parameter("thrust", 0.5)?;
    /// player.set_parameter("team", [0.0, 0.7, 1.0])?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the effect has no parameter of this name and kind.
    pub fn set_parameter(
        &mut self,
        name: &str,
        value: impl Into<ParameterValue>,
    ) -> Result<(), UnknownName> {
        let value = value.into();
        let index = self.effect.parameter_for(name, value)?;
        let value = self.effect.parameters()[index].clamped(value);
        if value.is_some() && value != self.world.scene.parameters[index] {
            self.scene_mut().parameters[index] = value;
        }
        Ok(())
    }

    /// A parameter's present value, or `None` if the effect has none of this name.
    pub fn parameter(&self, name: &str) -> Option<ParameterValue> {
        let index = self.effect.parameters().iter().position(|parameter| parameter.name == name)?;
        Some(self.world.scene.parameter(&self.effect.0, index, 0))
    }

    /// Replaces the game's obstacles. Every emitter that has `collision` hits them.
    /// One that is given again near its last place has moved, and pushes the particles in its way.
    pub fn set_obstacles(&mut self, obstacles: &[Obstacle]) {
        // Only the steps that lie ahead see them, so only blocked beams go out of date.
        if self.opening == Opening::Previewed && obstacles != self.world.scene.obstacles.list() {
            self.withdraw_preview();
        }
        let is_blocked = |it: &CompiledEmitter| it.beam.as_ref().is_some_and(|it| it.beam.blocked);
        if self.effect.0.emitters.iter().any(is_blocked) {
            self.answers.forget();
        }
        self.world.scene.obstacles.set(obstacles);
        if !self.has_run {
            self.world.scene.obstacles.hold();
        }
    }

    /// States the effect's velocity in pixels a second, which particles inherit. With `None`, the
    /// default, it is worked out from the move in each step.
    ///
    /// State it if the game moves the effect at another rate than it calls [`advance`](Self::advance),
    /// as with a fixed physics step.
    pub fn set_velocity(&mut self, velocity: Option<[f32; 2]>) {
        let velocity = velocity.map(Vec2::from);
        if velocity.is_none_or(Vec2::is_finite) && velocity != self.world.scene.stated_velocity {
            self.scene_mut().stated_velocity = velocity;
        }
    }

    /// Whether the gravity of new particles keeps its direction in the world when the effect is
    /// turned. The default is false.
    pub fn set_world_gravity(&mut self, in_world: bool) {
        if in_world != self.world.scene.keeps_gravity_down {
            self.scene_mut().keeps_gravity_down = in_world;
        }
    }

    /// Adds `offset` to every position in the world: the effect's, its live particles', and those of
    /// its targets and obstacles. Call it when the game moves its origin.
    pub fn shift_world(&mut self, offset: [f32; 2]) {
        if Vec2::from(offset).is_finite() {
            self.withdraw_preview();
            self.answers.forget();
            self.world.shift(&self.effect.0, offset.into());
        }
    }
}
