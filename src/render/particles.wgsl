// Mirrors `cpu.rs`: the same mip level, premultiplied colours, blending in gamma space.

struct Settings {
    // Clip from world.
    scale: vec2<f32>,
    shift: vec2<f32>,
    grid: vec2<u32>,
    nearest: u32,
    padding: u32,
}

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
    return Corner(vec4(clip, 0.0, 1.0), uv, vec4(color.rgb * color.a, color.a));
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
    let cell = vec2(f32(frame % settings.grid.x), f32(frame / settings.grid.x));
    return corner(position + turned, (cell + unit) / vec2<f32>(settings.grid), color);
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
    let level = 0.5 * log2(max(abs(across.x * down.y - across.y * down.x), 1.0));
    if settings.nearest == 1u {
        let middle = (floor(in.uv * size) + 0.5) / size;
        return textureSampleLevel(image, filtered, middle, 0.0) * in.color;
    }
    // Drivers cut corners in their own trilinear filters.
    let finer = textureSampleLevel(image, filtered, in.uv, floor(level));
    let coarser = textureSampleLevel(image, filtered, in.uv, floor(level) + 1.0);
    return mix(finer, coarser, fract(level)) * in.color;
}
