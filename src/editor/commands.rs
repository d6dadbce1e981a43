//! One table of commands. It feeds the menus, the shortcuts, the palette and the help.

use super::edits::templates::Template;
use super::platform::Platform;
use eframe::egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Pen,
    Freehand,
    /// Moves and triggers the effect as a game would.
    Try,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    OpenBrought,
    Recover,
    Save,
    SaveAs,
    Export,
    ExportAgain,
    CopyLink,
    Backdrop,
    RemoveBackdrop,
    ReloadImages,
    Quit,
    Undo,
    Redo,
    Copy,
    Paste,
    Add(Template),
    AddChild,
    Duplicate,
    DuplicateInStep,
    SelectAll,
    Group,
    Ungroup,
    Rename,
    Raise,
    Lower,
    Delete,
    Variations,
    Scale,
    ScaleSelection,
    Recolor,
    RecolorSelection,
    Presets,
    LargePresets,
    Play,
    Stop,
    Restart,
    Backwards,
    StepBack,
    StepForward,
    Use(Tool),
    Frame,
    ActualSize,
    Grid,
    Snap,
    SetKeys,
    Handles,
    Paths,
    Finish,
    Overdraw,
    Graphs,
    Frames,
    OwnFileDialog,
    ZoomIn,
    ZoomOut,
    Palette,
    Shortcuts,
    Guide,
    Manual,
}

/// Which commands can be run now, and which are switched on.
#[derive(Clone, Default)]
pub struct CommandStates {
    pub enabled: Vec<Command>,
    pub checked: Vec<Command>,
}

pub struct Entry {
    pub command: Command,
    pub label: &'static str,
    pub keys: &'static [KeyboardShortcut],
}

macro_rules! keys {
    (@held ctrl) => { Modifiers::COMMAND };
    (@held ctrl_shift) => { Modifiers::COMMAND.plus(Modifiers::SHIFT) };
    (@held shift) => { Modifiers::SHIFT };
    (@held alt) => { Modifiers::ALT };
    (@held only) => { Modifiers::NONE };
    ($($held:ident $key:ident)*) => { &[$(KeyboardShortcut::new(keys!(@held $held), Key::$key)),*] };
}

macro_rules! group {
    ($($label:literal => $command:expr $(, $held:ident $key:ident)*;)*) => {
        &[$(Entry { command: $command, label: $label, keys: keys!($($held $key)*) }),*]
    };
}

/// Each menu's name, and its groups of entries.
pub const MENUS: &[(&str, &[&[Entry]])] = {
    use Command::*;
    &[
        (
            "File",
            &[
                group! {
                    "New" => New, ctrl N, alt N;
                    "Open or import…" => Open, ctrl O;
                    "Open from a dropped folder…" => OpenBrought;
                    "Recover unsaved work…" => Recover;
                },
                group! {
                    "Save" => Save, ctrl S;
                    "Save as…" => SaveAs, ctrl_shift S;
                    "Export…" => Export, ctrl E;
                    "Export again" => ExportAgain, ctrl_shift E;
                    "Copy link" => CopyLink, alt L;
                },
                group! {
                    "Choose a backdrop…" => Backdrop;
                    "Remove the backdrop" => RemoveBackdrop;
                    "Reload images" => ReloadImages, only F5;
                    "Use the built-in file dialog" => OwnFileDialog;
                },
                group! { "Quit" => Quit, ctrl Q; },
            ],
        ),
        (
            "Edit",
            &[
                group! { "Undo" => Undo, ctrl Z; "Redo" => Redo, ctrl_shift Z, ctrl Y; },
                group! {
                    "Copy" => Copy, ctrl C;
                    "Paste" => Paste, ctrl V;
                    "Duplicate" => Duplicate, ctrl D;
                    "Duplicate with the same seed" => DuplicateInStep, ctrl_shift D;
                    "Delete" => Delete, only Delete, only Backspace;
                    "Select all emitters" => SelectAll, ctrl A;
                    "Put in a folder" => Group, ctrl G;
                    "Take out of the folder" => Ungroup, ctrl_shift G;
                },
                group! {
                    "Add a stream" => Add(Template::Stream);
                    "Add a burst of sparks" => Add(Template::Burst);
                    "Add bullets" => Add(Template::Bullet);
                    "Add a single sprite" => Add(Template::Sprite);
                    "Add a flash" => Add(Template::Flash);
                    "Add a ribbon" => Add(Template::Ribbon);
                    "Add a projectile" => Add(Template::Projectile);
                    "Add a sub-emitter" => AddChild;
                    "Rename" => Rename, only F2;
                    "Move the emitter up" => Raise, alt ArrowUp;
                    "Move the emitter down" => Lower, alt ArrowDown;
                },
                group! {
                    "Variations…" => Variations;
                    "Scale in time or space…" => Scale;
                    "Scale the selection…" => ScaleSelection, ctrl T, alt T;
                    "Recolor the effect…" => Recolor, ctrl U;
                    "Recolor the selection…" => RecolorSelection, ctrl_shift U;
                },
            ],
        ),
        (
            "Play",
            &[
                group! {
                    "Play or pause" => Play, only Space;
                    "Stop" => Stop;
                    "Restart" => Restart, only R;
                },
                group! {
                    "Play backwards" => Backwards, only B;
                    "Previous frame" => StepBack, only Comma;
                    "Next frame" => StepForward, only Period;
                },
            ],
        ),
        (
            "View",
            &[
                group! {
                    "Select" => Use(Tool::Select), only V;
                    "Pen" => Use(Tool::Pen), only P;
                    "Freehand" => Use(Tool::Freehand), only D;
                    "Try it" => Use(Tool::Try), only T;
                },
                group! {
                    "Frame the effect" => Frame, only F;
                    "Actual size" => ActualSize, only Num1;
                },
                group! {
                    "Preset browser" => Presets, ctrl B;
                    "Large preset browser" => LargePresets, ctrl_shift B;
                },
                group! {
                    "Grid" => Grid, only G;
                    "Snap to the grid" => Snap, only S;
                    "Set keys by dragging" => SetKeys, only K;
                    "Handles" => Handles, only H;
                    "Trajectories" => Paths, only J;
                    "Show the finish" => Finish;
                    "Show the overdraw" => Overdraw, only O;
                    "Motion graphs" => Graphs;
                    "Show time in frames" => Frames;
                },
                group! {
                    "Larger interface" => ZoomIn, ctrl Equals;
                    "Smaller interface" => ZoomOut, ctrl Minus;
                },
            ],
        ),
        (
            "Help",
            &[group! {
                "Build a first effect" => Guide;
                "Manual" => Manual, shift F1;
                "Find anything…" => Palette, ctrl K;
                "Shortcuts" => Shortcuts, only F1;
            }],
        ),
    ]
};

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    MENUS.iter().flat_map(|menu| menu.1).copied().flatten()
}

impl Command {
    pub fn exists_on(self, platform: Platform) -> bool {
        match self {
            Self::CopyLink | Self::OpenBrought => platform.is_browser(),
            Self::OwnFileDialog | Self::ReloadImages | Self::Quit => !platform.is_browser(),
            _ => true,
        }
    }

    pub fn entry(self) -> &'static Entry {
        entries().find(|entry| entry.command == self).expect("every command is in the table")
    }
}

impl Entry {
    pub fn shortcut(&self, ctx: &Context) -> String {
        let name = |keys| ctx.format_shortcut(keys).replace("Equals", "Plus");
        self.keys
            .iter()
            .find(|keys| !(Platform::of(ctx).is_browser() && is_kept_by_browser(keys)))
            .map(name)
            .unwrap_or_default()
    }
}

/// A page never hears these, or should not take them. Each of their commands has other keys too.
fn is_kept_by_browser(keys: &KeyboardShortcut) -> bool {
    const KEPT: &[KeyboardShortcut] = keys!(ctrl N ctrl T);
    KEPT.contains(keys)
}

/// Whether a browser must be stopped from acting on these keys. The clipboard's go through it.
#[cfg(target_family = "wasm")]
pub fn is_ours_alone(platform: Platform, held: Modifiers, key: Key) -> bool {
    let keys = KeyboardShortcut::new(held, key);
    let mut own = entries().filter(|entry| {
        entry.command.exists_on(platform)
            && !matches!(entry.command, Command::Copy | Command::Paste)
    });
    (held.any() || key == Key::F1) && own.any(|entry| entry.keys.contains(&keys))
}

/// Takes the first shortcut out of this frame's input. A text box keeps all but the file keys.
pub fn pressed(ctx: &Context, is_typing: bool) -> Option<Command> {
    use Command::*;
    let free = |entry: &&Entry| {
        !is_typing
            || matches!(
                entry.command,
                New | Open | Save | SaveAs | Export | ExportAgain | Quit | Palette
            )
    };
    let mut all = entries().filter(free).flat_map(|e| e.keys.iter().map(|keys| (e.command, keys)));
    ctx.input_mut(|input| {
        let is = |event: &Event, keys: &KeyboardShortcut| {
            matches!(event, Event::Key { key, pressed: true, modifiers, .. }
                if *key == keys.logical_key && modifiers.matches_exact(keys.modifiers))
        };
        let (command, keys) = all.find(|(_, keys)| input.events.iter().any(|e| is(e, keys)))?;
        input.consume_shortcut(keys).then_some(command)
    })
}
