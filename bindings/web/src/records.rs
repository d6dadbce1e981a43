//! Flat forms of the runtime's records. `js/records.ts` reads them.

use arcspark::{Area, Batch, Contact, Event, Obstacle, ParameterValue, Particle};

/// A double holds any `f32` or `u32` exactly, but only half an id.
fn halves(id: u64) -> [f64; 2] {
    [(id >> 32) as u32, id as u32].map(f64::from)
}

/// An old browser cannot pass 64 bits at once.
pub fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

fn add_particle(flat: &mut Vec<f64>, p: &Particle) {
    flat.extend(halves(p.id));
    flat.extend([p.emitter as f64, p.index.into()]);
    let floats =
        [&[p.age][..], &p.position, &p.velocity, &p.size, &[p.radius, p.rotation], &p.color];
    flat.extend(floats.into_iter().flatten().map(|&float| f64::from(float)));
}

pub fn particles(particles: &[Particle]) -> Vec<f64> {
    let mut flat = Vec::new();
    for particle in particles.iter() {
        add_particle(&mut flat, particle);
    }
    flat
}

pub fn contacts(contacts: &[Contact]) -> Vec<f64> {
    let mut flat = Vec::new();
    for contact in contacts {
        add_particle(&mut flat, &contact.particle);
        flat.extend(contact.point.map(f64::from));
    }
    flat
}

/// A marker or a target that it lacks is −1.
pub fn event(event: Event) -> [f64; 10] {
    let [high, low] = halves(event.id);
    let [x, y] = event.position.map(f64::from);
    let marker = event.marker.map_or(-1.0, |it| it as f64);
    let target = event.target.map_or(-1.0, |it| it as f64);
    [
        high,
        low,
        event.emitter as f64,
        f64::from(event.kind as u8),
        event.time,
        x,
        y,
        marker,
        target,
        event.is_cancelled.into(),
    ]
}

/// An array is given by its address and its length.
pub fn span(bytes: &[u8]) -> [f64; 2] {
    [bytes.as_ptr().expose_provenance() as f64, bytes.len() as f64]
}

pub fn batch(batch: Batch<'_>) -> [f64; 13] {
    let [sprites, sprite_bytes] = span(bytemuck::cast_slice(batch.instances()));
    let [mesh, mesh_bytes] = span(bytemuck::cast_slice(batch.mesh()));
    let texture = batch.texture();
    let [columns, rows] = batch.grid().map(f64::from);
    let [width, height] = texture.size().map(f64::from);
    let [pixels, _] = span(texture.rgba());
    let emitter = batch.emitter() as f64;
    let id = texture.id() as f64;
    let blend = f64::from(batch.blend() as u8);
    let nearest = f64::from(batch.is_nearest());
    [
        emitter,
        blend,
        nearest,
        columns,
        rows,
        id,
        width,
        height,
        pixels,
        sprites,
        sprite_bytes,
        mesh,
        mesh_bytes,
    ]
}

pub fn shape(flat: &[f32]) -> Option<Obstacle> {
    Some(match *flat {
        [0.0, x, y, radius, _] => Obstacle::Outline(Area::Circle { center: [x, y], radius }),
        [1.0, x, y, w, h] => Obstacle::Outline(Area::Rectangle { center: [x, y], size: [w, h] }),
        [2.0, x, y, to_x, to_y] => Obstacle::Line { from: [x, y], to: [to_x, to_y] },
        _ => return None,
    })
}

/// Three numbers are a colour.
pub fn parameter_value(flat: &[f32]) -> ParameterValue {
    <[f32; 3]>::try_from(flat)
        .map_or_else(|_| flat.first().copied().unwrap_or(f32::NAN).into(), Into::into)
}

pub fn flat_value(value: ParameterValue) -> Vec<f32> {
    value.channels()[..if matches!(value, ParameterValue::Color(_)) { 3 } else { 1 }].to_vec()
}
