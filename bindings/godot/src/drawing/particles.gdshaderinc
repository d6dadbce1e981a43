// Quad n lies from x = 2n to 2n + 1, and moves to where record n says: a sprite or a triangle.
// Records are in the canvas's coordinates, so the node's own transform is skipped.

const int MULTIPLY = 2;
const int SPRITE_TEXELS = 7;
const int CORNER_TEXELS = 5;

uniform sampler2D records : filter_nearest, repeat_disable;
uniform sampler2D image : filter_linear_mipmap, repeat_disable;
uniform float last_level;
// These four are for sprites. There are no columns if the records are triangles.
uniform int columns;
uniform vec2 first_frame;
uniform vec2 frame_size;
uniform vec4 sprite_tint;
uniform bool is_nearest;
uniform vec3 taken_color;
// A parallax layer draws its copies by moving the node from here.
uniform bool is_repeated;
uniform vec2 node_origin;

varying vec2 image_uv;
varying vec4 tint;

vec4 texel(int index) {
	int width = textureSize(records, 0).x;
	return texelFetch(records, ivec2(index % width, index / width), 0);
}

uint word(int index) {
	uvec4 bytes = uvec4(round(texel(index) * 255.0));
	return bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u);
}

vec2 pair(int index) {
	return vec2(uintBitsToFloat(word(index)), uintBitsToFloat(word(index + 1)));
}

void vertex() {
	ivec2 place = ivec2(round(VERTEX));
	ivec2 corner = ivec2(place.x % 2, place.y);
	vec4 color;
	if (columns > 0) {
		int start = place.x / 2 * SPRITE_TEXELS;
		vec2 arm = (vec2(corner) - 0.5) * pair(start + 2);
		float angle = radians(mod(uintBitsToFloat(word(start + 4)), 360.0));
		int frame = int(word(start + 6));
		VERTEX = pair(start) + arm * cos(angle) + vec2(-arm.y, arm.x) * sin(angle);
		image_uv = first_frame + vec2(ivec2(frame % columns, frame / columns) + corner) * frame_size;
		color = texel(start + 5);
		color = vec4(color.rgb * color.a, color.a) * sprite_tint;
	} else {
		// The last two corners meet.
		int start = (place.x / 2 * 3 + min(corner.x + 2 * corner.y, 2)) * CORNER_TEXELS;
		VERTEX = pair(start);
		image_uv = pair(start + 2);
		color = texel(start + 4);
	}
	if (is_repeated) {
		VERTEX += MODEL_MATRIX[3].xy - node_origin;
	}
	tint = color * vec4(COLOR.rgb * taken_color * COLOR.a, COLOR.a);
}

void fragment() {
	// The same mip level as the editor's.
	vec2 size = vec2(textureSize(image, 0));
	vec2 across = dFdx(image_uv) * size;
	vec2 down = dFdy(image_uv) * size;
	float level = min(0.5 * log2(max(abs(across.x * down.y - across.y * down.x), 1.0)), last_level);
	vec4 source = textureLod(image, (floor(image_uv * size) + 0.5) / size, 0.0);
	if (!is_nearest) {
		vec4 finer = textureLod(image, image_uv, floor(level));
		source = mix(finer, textureLod(image, image_uv, floor(level) + 1.0), fract(level));
	}
	source *= tint;
	if (BLEND == MULTIPLY) {
		COLOR = vec4(source.rgb + 1.0 - source.a, 1.0);
	} else {
		COLOR = source;
	}
}
