//! The editor's own CPU time for a frame, and the CPU renderer's. `cargo bench --bench editor`.
//!
//! A frame is input, layout, simulation, the copy of the draw list and tessellation, and also the
//! accessibility tree that the harness needs. Nothing is sent to a GPU.

mod workloads;

use arcspark::benched::{self, Canvas, Projection};
use eframe::egui::{Event, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::hint::black_box;
use std::time::{Duration, Instant};

const FRAMES: u8 = 200;

struct Window<A>(Harness<'static, A>);

/// The editor at 1280×720, after playing this preset for three seconds.
fn open(preset: &str) -> Window<impl eframe::App + use<>> {
    let file = tempfile::NamedTempFile::with_suffix(".ron").expect("a scratch file");
    std::fs::write(&file, preset).expect("the preset is written");
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0);
    let mut harness = builder.build_eframe(|cc| benched::start(cc, None, Some(file.path())));
    for _ in 0..180 {
        harness.step();
        std::thread::sleep(Duration::from_millis(10));
    }
    Window(harness)
}

impl<A> Window<A> {
    fn time(&mut self, name: &str, mut event: impl FnMut(f32) -> Option<Event>) {
        let frame = |n: u8| {
            self.0.input_mut().events.extend(event(n.into()));
            let began = Instant::now();
            self.0.step();
            black_box(self.0.ctx.tessellate(self.0.output().shapes.clone(), 1.0));
            began.elapsed()
        };
        println!("{name}: {}", spread((0..FRAMES).map(frame).collect()));
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        let button = PointerButton::Primary;
        let modifiers = Default::default();
        for event in
            [Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]
        {
            self.0.event(event);
            self.0.step();
        }
    }

    fn drag(&mut self, name: &str, from: Pos2) {
        self.button(from, true);
        self.time(name, |n| Some(Event::PointerMoved(from + vec2(8.0 + n % 40.0, 0.0))));
        self.button(from, false);
    }

    fn place_of(&self, label: &str) -> Pos2 {
        self.0.query_all_by_label(label).last().expect(label).rect().center()
    }
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    format!("median {:.2?}, 95th percentile {:.2?}, most {:.2?}", at(50), at(95), at(100))
}

fn main() {
    let mut window = open(&workloads::fountain(100_000, "", ""));
    window.time("100k fountain, playing", |_| None);
    window.drag("100k fountain, dragging a value", window.place_of("Handle: Emitter position"));

    let mut window = open(&workloads::rail(10_000));
    let rails = window.place_of("Rails");
    for pressed in [true, false] {
        window.button(rails, pressed);
    }
    window.time("10,000 anchors, playing", |_| None);
    window.drag("10,000 anchors, dragging one", window.place_of("Stage") + vec2(20.0, 0.0));

    let mut canvas = Canvas::new([512; 2], None);
    let mut times = Vec::new();
    for effect in workloads::gallery() {
        let mut player = effect.play();
        for frame in 1..=30 {
            player.seek(effect.duration() * f64::from(frame) / 30.0);
            let began = Instant::now();
            _ = black_box(
                canvas.draw(player.batches(), Projection::centered([512; 2])).map(Canvas::image),
            );
            times.push(began.elapsed());
        }
    }
    println!("CPU renderer, the gallery at 512×512: {}", spread(times));
}
