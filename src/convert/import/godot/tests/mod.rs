//! Godot's scenes. `likeness` compares each property with the real engine.

mod camera;
mod likeness;
mod scenes;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Cpu3,
    Gpu3,
    Cpu4,
    Gpu4,
}

/// Parameters that Godot 4 gives a minimum and a maximum.
const RANGES: &str = "initial_velocity linear_accel radial_accel tangential_accel damping orbit_velocity \
    radial_velocity angle angular_velocity scale scale_amount hue_variation anim_speed anim_offset";

const RESOURCES: [&str; 14] = [
    "dot_image",
    "dot",
    "flag_image",
    "flag",
    "rise_curve",
    "rise",
    "fifty_curve",
    "fifty",
    "ramp_colors",
    "ramp",
    "add",
    "sheet",
    "atlas",
    "round",
];

/// Resources that a scene's lines can name. A GPU node wants its curves inside textures.
fn resource(name: &str, is_gpu: bool) -> (&'static str, String) {
    let image = |[width, height]: [u32; 2], pixel: fn(u32, u32) -> &'static str| {
        let data: Vec<_> = (0..width * height).map(|at| pixel(at % width, at / width)).collect();
        let size = format!("\"width\": {width}, \"height\": {height}, \"mipmaps\": false");
        let data = format!("\"data\": PackedByteArray({})", data.join(", "));
        ("Image", format!("data = {{ {data}, \"format\": \"RGBA8\", {size} }}"))
    };
    let rise = "_data = [Vector2(0, 0.1), 0.0, 0.0, 0, 0, Vector2(1, 1), 2.0, 0.0, 0, 0]";
    let fifty = "min_value = 0.0; max_value = 100.0; _data = [Vector2(0, 80), 0.0, 0.0, 0, 0, Vector2(1, 30), 0.0, 0.0, 0, 0]";
    let ramp = "offsets = PackedFloat32Array(0, 0.4, 1); colors = PackedColorArray(1, 1, 0, 1, 1, 0, 0.2, 1, 0, 0.3, 1, 0.3)";
    let (kind, lines) = match name {
        "dot_image" => return image([4, 4], |_, _| "255, 255, 255, 255"),
        // A quarter each of red, green, dim blue and nothing shows every turn and flip.
        "flag_image" => {
            return image([24, 64], |x, y| {
                [["255, 0, 0, 255", "0, 255, 0, 255"], ["0, 0, 90, 255", "0, 0, 0, 0"]]
                    [y as usize / 32][x as usize / 12]
            });
        }
        "dot" => ("ImageTexture", "image = @dot_image"),
        "flag" => ("ImageTexture", "image = @flag_image"),
        "rise" if is_gpu => ("CurveTexture", "curve = @rise_curve"),
        "fifty" if is_gpu => ("CurveTexture", "curve = @fifty_curve"),
        "ramp" if is_gpu => ("GradientTexture1D", "gradient = @ramp_colors"),
        "rise" | "rise_curve" => ("Curve", rise),
        "fifty" | "fifty_curve" => ("Curve", fifty),
        "ramp" | "ramp_colors" => ("Gradient", ramp),
        "add" => ("CanvasItemMaterial", "blend_mode = 1"),
        "sheet" => (
            "CanvasItemMaterial",
            "particles_animation = true; particles_anim_h_frames = 2; particles_anim_v_frames = 2; particles_anim_loop = false",
        ),
        "atlas" => ("AtlasTexture", "atlas = @flag; region = Rect2(6, 0, 18, 40)"),
        _ => (
            "GradientTexture2D",
            "gradient = @ramp_colors; width = 100; height = 60; fill = 1; fill_from = Vector2(0.5, 0.5)",
        ),
    };
    (kind, lines.into())
}

/// A scene with 200 white dots, no gravity, and the lines of `node | material`.
fn scene(kind: Kind, lines: &str) -> String {
    let is_gpu = matches!(kind, Kind::Gpu3 | Kind::Gpu4);
    let is_3 = matches!(kind, Kind::Cpu3 | Kind::Gpu3);
    let (node, process) = lines.split_once('|').unwrap();
    let names = if is_gpu {
        ["scale", "emission_box_extents"]
    } else {
        ["scale_amount", "emission_rect_extents"]
    };
    let flat = if is_gpu { "particle_flag_disable_z = true;" } else { "" };
    let process = format!("{flat} gravity = V(0, 0); {process}")
        .replace("SCALE", names[0])
        .replace("BOX", names[1]);
    let spell = |line: &str| match line.trim().split_once(" = ") {
        Some((key, value)) if !is_3 && RANGES.split(' ').any(|name| name == key) => {
            format!("{key}_min = {value};{key}_max = {value};")
        }
        Some((key, value)) if is_gpu && value.starts_with("V(") => {
            format!("{key} = {};", value.replace("V(", "Vector3(").replace(')', ", 0)"))
        }
        _ => format!("{};", line.replace("V(", "Vector2(")),
    };
    let process: String = process.split(';').map(spell).collect();
    let mut text = format!("[gd_scene format={}];", if is_3 { 2 } else { 3 });
    for (name, id) in RESOURCES.iter().zip(1..).take(if is_3 { 12 } else { 14 }) {
        let (kind, lines) = resource(name, is_gpu);
        text += &format!("[sub_resource type=\"{kind}\" id={id}];{lines};");
    }
    let node = format!("amount = 200; texture = @dot; {node}");
    let root = "[node name=\"Root\" type=\"Node2D\"]";
    text += &if is_gpu {
        let material = "[sub_resource type=\"ParticleProcessMaterial\"";
        format!(
            "{material} id=90];{process};\
             {material} id=91]; gravity = Vector3(0, 0, 0); direction = Vector3(0, -1, 0); particle_flag_disable_z = true;\
             color = Color(1, 0.2, 0, 1); initial_velocity_min = 50.0; initial_velocity_max = 50.0;\
             [sub_resource type=\"OccluderPolygon2D\" id=92]; polygon = PackedVector2Array(-200, 50, 200, 50, 200, 90, -200, 90);\
             {root}; [node name=\"Sparks\" type=\"GPUParticles2D\" parent=\".\"]; process_material = SubResource(90); {node};"
        )
    } else {
        format!(
            "{root}; [node name=\"Sparks\" type=\"CPUParticles2D\" parent=\".\"]; {node}; {process}"
        )
    };
    if lines.contains("../Child") {
        text += "[node name=\"Child\" type=\"GPUParticles2D\" parent=\".\"]; amount = 300; texture = @dot; process_material = SubResource(91);";
    }
    if lines.contains("collision_mode") {
        text += "[node name=\"Wall\" type=\"LightOccluder2D\" parent=\".\"]; occluder = SubResource(92);";
    }
    let mut by_length: Vec<_> = RESOURCES.iter().zip(1..).collect();
    by_length.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
    for (name, id) in by_length {
        text = text.replace(&format!("@{name}"), &format!("SubResource({id})"));
    }
    let in_godot_3 = [
        ("Packed", "Pool"),
        ("Float32", "Real"),
        ("Texture1D", "Texture"),
        ("ParticleProcess", "Particles"),
        ("GPUParticles", "Particles"),
        ("particle_flag", "flag"),
    ];
    for (new, old) in in_godot_3.iter().filter(|_| is_3) {
        text = text.replace(new, old);
    }
    text.split(';').map(|line| line.trim().to_owned() + "\n").collect()
}
