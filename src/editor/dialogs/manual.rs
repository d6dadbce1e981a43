//! The manual, a heading at a time.

use super::Dialog;
use crate::editor::edits::modules;
use crate::editor::panels::{backdrop, effect, finish, markers};
use crate::editor::requests::Request;
use crate::editor::theme;
use eframe::egui::text::LayoutJob;
use eframe::egui::{Button, Color32, FontId, Frame, ScrollArea, TextFormat, Ui, vec2};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

const TEXTS: [&str; 2] =
    [include_str!("../../../docs/editor.md"), include_str!("../../../docs/format.md")];

/// The page about a section of the inspector, as a link names it.
fn anchor_of(section: &str) -> &'static str {
    let others = [
        ("Sub-emitter", "sub-emitters"),
        ("Randomness", "random-values"),
        ("Playing", "effect"),
        ("Targets", "many-targets"),
        ("Anchor", "rails"),
        (effect::PARAMETERS, "parameters-and-drives"),
        (effect::COLLIDERS, "colliders"),
        (markers::TITLE, "markers"),
        (finish::TITLE, "the-finish"),
        (backdrop::TITLE, "fit-an-effect-to-a-character"),
    ];
    let mut all = modules::ALL.iter().map(|module| (module.title, module.manual)).chain(others);
    all.find(|known| known.0 == section).map_or("the-editor", |known| known.1)
}

#[derive(Default)]
struct Page {
    title: String,
    depth: u8,
    /// Each is a paragraph, some code or a table's row. The last two are set apart.
    blocks: Vec<(LayoutJob, bool)>,
}

impl Page {
    fn anchor(&self) -> String {
        self.title.to_lowercase().replace(' ', "-")
    }
}

/// Turns Markdown into pages. A table becomes a block for each row, which can wrap.
#[derive(Default)]
struct Reader {
    pages: Vec<Page>,
    block: LayoutJob,
    is_code: bool,
    is_strong: bool,
    /// What is read goes nowhere, as a picture's description does.
    is_muted: bool,
    /// The names of the table's columns, and the column that is being read.
    columns: Vec<String>,
    column: Option<usize>,
    has_read_head: bool,
}

impl Reader {
    fn write(&mut self, text: &str, is_code: bool, color: Color32) {
        let font = if is_code { FontId::monospace(12.0) } else { FontId::proportional(13.0) };
        if !self.is_muted {
            self.block.append(text, 0.0, TextFormat::simple(font, color));
        }
    }

    fn end_block(&mut self, is_set_apart: bool) {
        let block = std::mem::take(&mut self.block);
        if let Some(page) = self.pages.last_mut().filter(|_| !block.text.trim().is_empty()) {
            page.blocks.push((block, is_set_apart));
        }
    }

    fn begin_cell(&mut self) {
        let column = self.column.map_or(0, |before| before + 1);
        self.column = Some(column);
        if column > 0 && column + 1 == self.columns.len() {
            self.write("\n", false, theme::FAINT);
        } else if let Some(name) = self.columns.get(column).filter(|_| column > 0) {
            self.write(&format!("     {name}: "), false, theme::FAINT);
        }
    }

    fn read(&mut self, event: Event<'_>) {
        let color = match self.column {
            Some(0) => theme::ACCENT,
            _ if self.is_strong => Color32::WHITE,
            _ => theme::TEXT,
        };
        match event {
            Event::Text(text) if self.is_code => self.write(text.trim_end(), true, theme::LABEL),
            Event::Text(text) => self.write(&text, false, color),
            Event::Code(text) => self.write(&text, true, color),
            Event::SoftBreak => self.write(" ", false, color),
            Event::Start(Tag::Item) => self.write("•  ", false, theme::FAINT),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => self.is_strong ^= true,
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => self.is_muted ^= true,
            Event::Start(Tag::CodeBlock(_)) => self.is_code = true,
            Event::End(TagEnd::CodeBlock) => {
                self.is_code = false;
                self.end_block(true);
            }
            Event::Start(Tag::TableHead) => self.columns.clear(),
            Event::Start(Tag::TableRow) => self.column = None,
            Event::Start(Tag::TableCell) if self.has_read_head => self.begin_cell(),
            Event::End(TagEnd::TableCell) if !self.has_read_head => {
                self.columns.push(std::mem::take(&mut self.block).text);
            }
            Event::End(TagEnd::TableHead) => {
                self.has_read_head = true;
                let title = self.columns.first().cloned().unwrap_or_default();
                self.write(&title, false, Color32::WHITE);
                self.end_block(false);
            }
            Event::End(TagEnd::TableRow) => self.end_block(true),
            Event::End(TagEnd::Table) => {
                self.has_read_head = false;
                self.column = None;
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item) => self.end_block(false),
            Event::End(TagEnd::Heading(level)) => {
                let title = std::mem::take(&mut self.block).text;
                let depth = u8::from(level > HeadingLevel::H1) + u8::from(level > HeadingLevel::H2);
                self.pages.push(Page { title, depth, ..Page::default() });
            }
            _ => {}
        }
    }
}

pub struct Manual {
    pages: Vec<Page>,
    shown: usize,
    /// The list has been scrolled to the first page that was shown.
    has_scrolled: bool,
}

impl Manual {
    pub fn at(section: &str) -> Self {
        let mut reader = Reader::default();
        for event in
            TEXTS.into_iter().flat_map(|text| Parser::new_ext(text, Options::ENABLE_TABLES))
        {
            reader.read(event);
        }
        let shown = reader.pages.iter().rposition(|page| page.anchor() == anchor_of(section));
        Self { pages: reader.pages, shown: shown.unwrap_or(0), has_scrolled: false }
    }

    fn contents(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, page) in self.pages.iter().enumerate() {
            ui.horizontal(|ui| {
                ui.add_space(10.0 * f32::from(page.depth));
                let entry = ui.add(Button::selectable(index == self.shown, &page.title).truncate());
                if index == self.shown && !self.has_scrolled && !ui.is_sizing_pass() {
                    entry.scroll_to_me(Some(eframe::egui::Align::Center));
                    self.has_scrolled = true;
                }
                if entry.clicked() {
                    self.shown = index;
                }
            });
        }
    }

    fn page(&self, ui: &mut Ui) {
        let page = &self.pages[self.shown];
        ui.heading(&page.title);
        ui.spacing_mut().item_spacing.y = 6.0;
        for (block, is_set_apart) in &page.blocks {
            let frame = Frame::NONE.fill(theme::WELL).corner_radius(4).inner_margin(6);
            (if *is_set_apart { frame } else { Frame::NONE }).show(ui, |ui| {
                ui.set_width(ui.available_width() - 12.0);
                ui.label(block.clone());
            });
        }
    }
}

impl Dialog for Manual {
    fn title(&self) -> &'static str {
        "Manual"
    }

    fn width(&self) -> f32 {
        880.0
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let height = (ui.ctx().content_rect().height() - 190.0).clamp(200.0, 720.0);
        let column = |ui: &mut Ui, width: f32, id: usize, add: &mut dyn FnMut(&mut Ui)| {
            ui.allocate_ui(vec2(width, height), |ui| {
                let area = ScrollArea::vertical().id_salt(id).auto_shrink(false);
                area.min_scrolled_height(height).max_height(height).show(ui, |ui| ui.vertical(add));
            });
        };
        ui.horizontal_top(|ui| {
            column(ui, 230.0, usize::MAX, &mut |ui| self.contents(ui));
            column(ui, 640.0, self.shown, &mut |ui| self.page(ui));
        });
        None
    }

    fn closing(&self) -> Option<&'static str> {
        Some("Close")
    }
}

#[test]
fn every_module_has_a_page_that_names_its_field() {
    for module in modules::ALL {
        let Manual { pages, shown, .. } = Manual::at(module.title);
        assert_eq!(pages[shown].anchor(), module.manual);
        let text: String = pages[shown].blocks.iter().map(|block| &*block.0.text).collect();
        let said = format!("{} {text}", pages[shown].title).to_lowercase();
        assert!(said.contains(module.fields[0].trim_end_matches('s')), "{}", module.title);
    }
}
