//! The editor in a web page: what `site/editor` calls.

use super::app::App;
use super::platform::Platform;
use super::storage::{AbandonedWork, Answer, Browser, Host, NamedBytes};
use super::{commands, imported, jobs, words};
use eframe::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use eframe::egui::mutex::Mutex;
use eframe::egui::{self, Context, Event, FontData, FontFamily, ViewportCommand};
use eframe::egui_wgpu::WgpuSetup;
use std::sync::Arc;
use std::time::Duration;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

#[wasm_bindgen]
pub struct Editor {
    runner: eframe::WebRunner,
    ctx: Context,
}

#[wasm_bindgen]
impl Editor {
    pub async fn start(canvas: eframe::web_sys::HtmlCanvasElement) -> Result<Editor, JsValue> {
        // Without dithering, the stage has exactly the colours that `render` gives.
        let mut options = eframe::WebOptions { dithering: false, ..Default::default() };
        if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
            setup.instance_descriptor.backends = eframe::wgpu::Backends::GL;
        }
        let runner = eframe::WebRunner::new();
        let create = |cc: &eframe::CreationContext<'_>| {
            cc.egui_ctx.add_plugin(WindowCommands::default());
            let app = App::new(cc, Arc::new(Browser::new(&cc.egui_ctx, Arc::new(Script))), None);
            Ok(Box::new(Page { app, ctx: cc.egui_ctx.clone(), has_asked_for_font: false }) as _)
        };
        runner.start(canvas, options, Box::new(create)).await?;
        let ctx = runner.app_mut::<Page>().map(|page| page.ctx.clone()).unwrap_or_default();
        Ok(Self { runner, ctx })
    }

    /// For when the page has something new, such as a dropped file.
    pub fn wake(&self) {
        self.ctx.request_repaint();
    }

    /// Why the editor has stopped, if it has.
    pub fn failure(&self) -> Option<String> {
        self.runner.panic_summary().map(|summary| summary.message())
    }

    /// Whether the editor has a use for a key, which the browser must then leave alone.
    #[wasm_bindgen(js_name = isShortcut)]
    pub fn is_shortcut(key: &str, command: bool, alt: bool, shift: bool) -> bool {
        let held = egui::Modifiers { command, alt, shift, ..Default::default() };
        egui::Key::from_name(key)
            .is_some_and(|key| commands::is_ours_alone(Platform::Browser, held, key))
    }
}

/// Runs in a worker.
#[wasm_bindgen(js_name = serveJob)]
pub fn serve_job(request: &[u8]) -> Option<Vec<u8>> {
    jobs::serve(request, &|share| {
        imported::report_progress(share);
        true
    })
}

/// The real page.
struct Script;

fn named_bytes(file: imported::Brought) -> NamedBytes {
    (file.path(), file.bytes())
}

impl Host for Script {
    fn pick_files(&self, accept: String, answer: Answer<Vec<NamedBytes>>) {
        spawn_local(async move {
            let picked = imported::pick_files(&accept).await;
            answer(picked.iter().map(|file| named_bytes(file.into())).collect());
        });
    }

    fn take_dropped(&self) -> Vec<NamedBytes> {
        imported::take_dropped().into_iter().map(named_bytes).collect()
    }

    fn download(&self, archive: &str, files: Vec<NamedBytes>) {
        let (paths, files) =
            files.into_iter().map(|(path, bytes)| (path, bytes[..].into())).unzip();
        imported::download(archive, paths, files);
    }

    fn keep_work(&self, text: &str, files: Option<Vec<u8>>) {
        imported::keep_work(text, files);
    }

    fn work_failure(&self) -> Option<String> {
        imported::work_failure()
    }

    fn drop_work(&self) {
        imported::drop_work();
    }

    fn abandoned_work(&self) -> Vec<AbandonedWork> {
        let read = |work: imported::Abandoned| AbandonedWork {
            id: work.id(),
            text: work.text(),
            files: work.files(),
            written: std::time::UNIX_EPOCH + Duration::from_millis(work.written() as u64),
        };
        imported::abandoned_work().into_iter().map(read).collect()
    }

    fn adopt_work(&self, id: &str) {
        imported::adopt_work(id);
    }

    fn discard_work(&self, id: &str) {
        imported::discard_work(id);
    }

    fn take_link(&self) -> Option<String> {
        imported::take_link()
    }

    fn show_link(&self, link: &str) -> String {
        imported::show_link(link)
    }

    fn copy(&self, text: String, answer: Answer<bool>) {
        spawn_local(async move { answer(imported::write_clipboard(&text).await.is_ok()) });
    }
}

struct Page {
    app: App,
    ctx: Context,
    has_asked_for_font: bool,
}

impl eframe::App for Page {
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.app.ui(ui, frame);
        if words::is_chinese() && !std::mem::replace(&mut self.has_asked_for_font, true) {
            spawn_local(add_chinese_font(self.ctx.clone()));
        }
    }

    fn save(&mut self, store: &mut dyn eframe::Storage) {
        self.app.save(store);
    }

    /// A page is given no time to save when it closes.
    fn auto_save_interval(&self) -> Duration {
        Duration::from_secs(2)
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}

/// If it cannot be had, the browser's own fonts draw what they can.
async fn add_chinese_font(ctx: Context) {
    let Ok(font) = imported::fetch_chinese_font().await else { return };
    let families = [FontFamily::Proportional, FontFamily::Monospace]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    ctx.add_font(FontInsert::new("chinese", FontData::from_owned(font.to_vec()), families.into()));
    ctx.request_repaint();
}

/// Serves the commands to a window that eframe ignores in a page.
#[derive(Default)]
struct WindowCommands {
    pasted: Arc<Mutex<Option<String>>>,
}

impl egui::Plugin for WindowCommands {
    fn debug_name(&self) -> &'static str {
        "commands"
    }

    fn input_hook(&mut self, _: &Context, input: &mut egui::RawInput) {
        input.events.extend(self.pasted.lock().take().map(Event::Paste));
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut egui::FullOutput) {
        for command in output.viewport_output.values().flat_map(|viewport| &viewport.commands) {
            match command {
                ViewportCommand::Title(title) => imported::set_title(title),
                ViewportCommand::RequestPaste => {
                    let ctx = ctx.clone();
                    let pasted = self.pasted.clone();
                    spawn_local(async move {
                        let text = imported::read_clipboard().await;
                        *pasted.lock() = text.ok().map(String::from);
                        ctx.request_repaint();
                    });
                }
                _ => {}
            }
        }
    }
}
