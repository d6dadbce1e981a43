// Samples as the editor does, then converts to the space that the camera blends in.

#import bevy_sprite::mesh2d_functions::{get_world_from_local, mesh2d_position_local_to_clip}
#import bevy_render::color_operations::{srgb_to_linear, linear_rgb_to_oklab}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var image: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var filtered: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
}

@vertex
fn vertex(
    @builtin(instance_index) layer: u32,
    @location(0) position: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) color: vec4<f32>,
) -> Corner {
    let clip = mesh2d_position_local_to_clip(get_world_from_local(layer), vec4(position, 1.0));
    return Corner(clip, uv, color);
}

fn texel(uv: vec2<f32>) -> vec4<f32> {
    let size = vec2<f32>(textureDimensions(image));
#ifdef NEAREST
    return textureSampleLevel(image, filtered, (floor(uv * size) + 0.5) / size, 0.0);
#else
    let covered = abs(determinant(mat2x2(dpdx(uv) * size, dpdy(uv) * size)));
    let level = 0.5 * log2(max(covered, 1.0));
    // Drivers cut corners in their own trilinear filters.
    let finer = textureSampleLevel(image, filtered, uv, floor(level));
    return mix(finer, textureSampleLevel(image, filtered, uv, floor(level) + 1.0), fract(level));
#endif
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let source = texel(in.uv) * in.color;
#ifdef SRGB_OUTPUT
    return source;
#else
    // Added light has no alpha, and counts by its brightest channel.
    let strength = max(max(source.r, source.g), max(source.b, source.a));
    var color = srgb_to_linear(source.rgb / max(strength, 1e-6));
#ifdef OKLAB_OUTPUT
    color = linear_rgb_to_oklab(color);
#endif
    return vec4(color * strength, source.a);
#endif
}
