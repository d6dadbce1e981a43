//! Dodge the boss's bullets, and shoot coins out of it. Every bullet, missile and coin is a particle.

use crate::live::Live;
use crate::painter::Painter;
use arcspark::{Area, Cue, Effect, EventKind, Player};
use macroquad::prelude::*;
use std::error::Error;
use std::path::Path;

const FIELD: Vec2 = vec2(960.0, 640.0);
const FULL_HEALTH: u32 = 400;
const SHIP_RADIUS: f32 = 5.0;
const RELOAD_SECONDS: f32 = 3.0;
const TOP_SPEED: f32 = 700.0;

const PRESETS: [&str; 6] = [
    "presets/boss-pattern.ron",
    "presets/coins.ron",
    "presets/hit-spark.ron",
    "presets/damage-numbers.ron",
    "presets/explosion.ron",
    "examples/game/ship.ron",
];

/// The players, in the order of `PRESETS`.
struct Cast {
    boss: Player,
    coins: Player,
    sparks: Player,
    numbers: Player,
    blast: Player,
    ship: Player,
}

impl Cast {
    fn new(effects: [&Effect; 6]) -> Self {
        let [boss, coins, sparks, numbers, blast, ship] = effects.map(Effect::play);
        let mut cast = Self { boss, coins, sparks, numbers, blast, ship };
        // One player serves every hit, so these only answer triggers.
        for player in [&mut cast.coins, &mut cast.sparks, &mut cast.numbers, &mut cast.blast] {
            player.stop_emitting();
        }
        cast.boss.set_scale(1.5);
        cast.coins.record_events(true);
        cast.ship.record_events(true);
        cast.sparks.set_scale(0.3);
        cast.numbers.set_scale(0.45);
        cast
    }

    fn in_preset_order(&mut self) -> [&mut Player; 6] {
        let Self { boss, coins, sparks, numbers, blast, ship } = self;
        [boss, coins, sparks, numbers, blast, ship]
    }

    fn back_to_front(&mut self) -> [&mut Player; 6] {
        let Self { boss, coins, sparks, numbers, blast, ship } = self;
        [ship, boss, coins, blast, sparks, numbers]
    }
}

struct Round {
    ship: Vec2,
    health: u32,
    coins: u32,
    clock: f32,
    /// When the next missiles are fired.
    reloaded: f32,
}

impl Round {
    fn new() -> Self {
        let ship = vec2(0.5, 0.85) * FIELD;
        Self { ship, health: FULL_HEALTH, coins: 0, clock: 0.0, reloaded: 0.5 }
    }

    fn play(&mut self, cast: &mut Cast, heading_for: Vec2, dt: f32) -> Result<(), Box<dyn Error>> {
        self.clock += dt;
        if self.health > 0 && dt > 0.0 {
            let stride = (heading_for - self.ship).clamp_length_max(TOP_SPEED * dt);
            self.ship += stride;
            cast.ship.set_parameter("thrust", stride.length() / (TOP_SPEED * dt))?;
        }
        let sway = Vec2::from_angle(self.clock * 0.5);
        let boss = vec2(FIELD.x / 2.0 + 220.0 * sway.y, 250.0 - 40.0 * sway.x);
        cast.boss.set_position(boss.into());
        cast.boss.set_target("player", self.ship.into());
        cast.coins.set_target("purse", self.ship.into());
        cast.ship.set_position(self.ship.into());
        cast.ship.set_target("boss", boss.into());
        for player in cast.back_to_front() {
            player.advance(dt);
        }

        let coin = cast.coins.effect().emitters().position(|name| name == "coins");
        let arrivals = cast.coins.drain_events().filter(|event| event.kind == EventKind::Arrival);
        let earned = arrivals.filter(|event| Some(event.emitter) == coin).count();
        for hit in cast.ship.drain_events().filter(|event| event.kind == EventKind::Arrival) {
            cast.sparks.trigger(Cue::at(hit.position).scale(0.6))?;
            cast.coins.trigger(hit.position)?;
        }
        if self.health == 0 {
            return Ok(());
        }
        self.coins += earned as u32;
        if self.clock >= self.reloaded {
            self.reloaded += RELOAD_SECONDS;
            cast.ship.signal("fire")?;
        }
        self.take_hits(cast)
    }

    fn take_hits(&mut self, cast: &mut Cast) -> Result<(), Box<dyn Error>> {
        let hull = Area::Circle { center: self.ship.into(), radius: SHIP_RADIUS };
        for bullet in cast.boss.hits(hull).to_vec() {
            let damage = match cast.boss.effect().emitters().nth(bullet.emitter) {
                Some("bullets aimed") => 12,
                Some(name) if name.starts_with("bullets") => 5,
                _ => continue,
            };
            cast.boss.kill(bullet.id);
            cast.sparks.trigger(bullet.position)?;
            let text = format!("-{damage}");
            let above = self.ship - vec2(0.0, 24.0);
            cast.numbers.trigger(Cue::at(above.into()).text(&text).tint([1.0, 0.55, 0.55]))?;
            self.health = self.health.saturating_sub(damage);
        }
        if self.health == 0 {
            cast.blast.trigger(self.ship.to_array())?;
            cast.ship.stop_emitting();
        }
        Ok(())
    }

    fn draw_stars(&self) {
        for n in 0..160 {
            let scatter = |step: f32| (n as f32 * n as f32 * step).fract();
            let depth = 0.2 + 0.8 * scatter(0.414);
            let y = (scatter(0.5698) * FIELD.y + self.clock * 90.0 * depth) % FIELD.y;
            let color = Color::new(0.7, 0.8, 1.0, 0.5 * depth);
            draw_rectangle(scatter(0.7549) * FIELD.x, y, 1.5, 1.5 + 4.0 * depth, color);
        }
    }

    fn draw_ship(&self) {
        for (side, wing, body) in [(-1.0, 0x4a7fd6, 0xeaf4ff), (1.0, 0x3560ad, 0xaec6e8)] {
            let at = |x: f32, y: f32| self.ship + vec2(x * side, y);
            draw_triangle(at(0.0, -8.0), at(22.0, 18.0), at(0.0, 10.0), Color::from_hex(wing));
            draw_triangle(at(0.0, -24.0), at(8.0, 14.0), at(0.0, 17.0), Color::from_hex(body));
        }
        draw_circle(self.ship.x, self.ship.y, SHIP_RADIUS, Color::from_hex(0x19d3ff));
    }

    fn draw_score(&self) {
        let share = self.health as f32 / FULL_HEALTH as f32;
        draw_rectangle(20.0, 20.0, 204.0, 14.0, Color::from_hex(0x2a2f4a));
        draw_rectangle(22.0, 22.0, 200.0 * share, 10.0, if share > 0.3 { SKYBLUE } else { RED });
        draw_text(format!("{} coins", self.coins), 20.0, 64.0, 32.0, GOLD);
        let (hint, size, y) = match self.health {
            0 => ("Shot down. Click to fly again.", 32, FIELD.y - 32.0),
            _ => ("Steer with the mouse. Only the blue cockpit can be hit.", 16, FIELD.y - 12.0),
        };
        let x = ((FIELD.x - measure_text(hint, None, size, 1.0).width) / 2.0).round();
        draw_text(hint, x, y, size.into(), LIGHTGRAY);
    }
}

/// Shows the whole field, whatever the window's shape.
fn camera() -> Camera2D {
    let window = vec2(screen_width(), screen_height());
    let zoom = 2.0 * (window / FIELD).min_element() / window;
    Camera2D { target: FIELD / 2.0, zoom, ..Default::default() }
}

pub async fn run() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let [a, b, c, d, e, f] = PRESETS.map(|file| Live::load(folder.join(file)));
    let mut presets = [a?, b?, c?, d?, e?, f?];
    let recast = |presets: &[Live; 6]| Cast::new(presets.each_ref().map(|live| &live.effect));
    let mut cast = recast(&presets);
    let mut round = Round::new();
    let mut painter = Painter::new()?;
    while !is_key_pressed(KeyCode::Escape) {
        let again = round.health == 0 && is_mouse_button_pressed(MouseButton::Left);
        if again {
            round = Round::new();
            cast = recast(&presets);
        }
        for (live, player) in presets.iter_mut().zip(cast.in_preset_order()) {
            if live.reload() {
                player.set_effect(&live.effect);
            }
        }
        let camera = camera();
        let heading_for = match mouse_position() {
            (0.0, 0.0) => round.ship,
            mouse => camera.screen_to_world(mouse.into()).clamp(Vec2::ZERO, FIELD),
        };
        round.play(&mut cast, heading_for, get_frame_time().min(0.1))?;

        set_camera(&camera);
        clear_background(Color::from_hex(0x0b0c1c));
        round.draw_stars();
        painter.draw_all(cast.back_to_front());
        if round.health > 0 {
            round.draw_ship();
        }
        round.draw_score();
        set_default_camera();
        presets.iter().for_each(Live::show_problem);
        next_frame().await;
    }
    Ok(())
}
