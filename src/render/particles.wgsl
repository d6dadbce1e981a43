// Mirrors `raster.rs`: the same mip level, premultiplied colours, blending in gamma space.

struct Settings {
    // Clip from world.
    scale: vec2<f32>,
    shift: vec2<f32>,
    // The next four are for sprites.
    tint: vec4<f32>,
    corner: vec2<f32>,
    frame_size: vec2<f32>,
    columns: u32,
    nearest: u32,
    last_level: f32,
    shows_overdraw: u32,
}

// What one layer adds: 8 of them are red, 24 are yellow and 64 are white.
const HEAT = vec4<f32>(1.0 / 8.0, 1.0 / 24.0, 1.0 / 64.0, 0.0);

@group(0) @binding(0) var<uniform> settings: Settings;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var filtered: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
}

fn corner(world: vec2<f32>, uv: vec2<f32>, color: vec4<f32>) -> Corner {
    let clip = world * settings.scale + settings.shift;
    return Corner(vec4(clip, 0.0, 1.0), uv, color);
}

@vertex
fn sprite(
    @builtin(vertex_index) index: u32,
    @location(0) position: vec2<f32>,
    @location(1) size: vec2<f32>,
    @location(2) degrees: f32,
    @location(3) color: vec4<f32>,
    @location(4) frame: u32,
) -> Corner {
    let unit = vec2(f32(index & 1u), f32(index >> 1u));
    let arm = (unit - 0.5) * size;
    let angle = radians(degrees % 360.0);
    let turned = arm * cos(angle) + vec2(-arm.y, arm.x) * sin(angle);
    let cell = vec2(f32(frame % settings.columns), f32(frame / settings.columns));
    let uv = settings.corner + (cell + unit) * settings.frame_size;
    return corner(position + turned, uv, vec4(color.rgb * color.a, color.a) * settings.tint);
}

@vertex
fn mesh(
    @location(0) position: vec2<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) color: vec4<f32>,
) -> Corner {
    return corner(position, uv, color);
}

@fragment
fn paint(in: Corner) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(image));
    let across = dpdx(in.uv) * size;
    let down = dpdy(in.uv) * size;
    let covered = abs(across.x * down.y - across.y * down.x);
    let level = min(0.5 * log2(max(covered, 1.0)), settings.last_level);
    if settings.shows_overdraw == 1u {
        return HEAT;
    }
    if settings.nearest == 1u {
        let middle = (floor(in.uv * size) + 0.5) / size;
        return textureSampleLevel(image, filtered, middle, 0.0) * in.color;
    }
    // Drivers cut corners in their own trilinear filters.
    let finer = textureSampleLevel(image, filtered, in.uv, floor(level));
    let coarser = textureSampleLevel(image, filtered, in.uv, floor(level) + 1.0);
    return mix(finer, coarser, fract(level)) * in.color;
}
