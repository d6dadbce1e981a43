//! Finds the ballistics and particle layers in a game's `plugins.js`.

use super::ballistic::{self, PIECES, POP_UP};
use super::catalogue::{Kind, kind_of};
use super::fields::Fields;
use super::particles::{self, Textures};
use crate::convert::import::notes::listed;
use crate::convert::import::tree::{Tree, text_of};
use crate::convert::import::{Draft, Notes, Reader, excerpt};
use crate::files::Folder;
use crate::message::{Message, message};
use serde_json::{Map, Value};

const MAX_EFFECTS: usize = 2000;
/// Structs and lists inside one another.
const MAX_DEPTH: usize = 4;
const PARTICLE_KEYS: [&str; 4] = ["粒子生命周期", "粒子数量", "粒子速度模式", "粒子方向模式"];
const BALLISTIC_KEYS: [&str; 3] = ["移动模式", "速度类型", "方向类型"];

/// `folder` is the game's `js`, which has `img` beside it.
pub fn read(text: &str, folder: &Folder) -> Result<Vec<Draft>, Message> {
    let mut search =
        Search { found: Vec::new(), left_out: Vec::new(), textures: Textures::of_game(folder) };
    for plugin in list(text)? {
        let name = text_of(&plugin["name"]);
        let Some(parameters) = plugin["parameters"].as_object() else { continue };
        // A plugin may be in a folder of its own.
        if let Some((_, kind)) = name.rsplit_once("Drill_") {
            let first = search.found.len();
            search.fields(kind, parameters, "", 0)?;
            for effect in search.found[first..].iter_mut().filter(|_| plugin["status"] == false) {
                effect.notes.add(message!("the game has {} turned off", excerpt(&name)));
            }
        }
    }
    let left_out = listed(&search.left_out)
        .map(|names| message!("these are not read, so they are left out: {}", names));
    let Some(first) = search.found.first_mut() else {
        let nothing = message!("it holds no ballistics or particle layers of the Drill plugins");
        return Err(Message::list([nothing].into_iter().chain(left_out), "; "));
    };
    if let Some(note) = left_out {
        first.notes.add(note);
    }
    Ok(search.found)
}

fn list(text: &str) -> Result<Vec<Value>, Message> {
    // A comment before or after the list may hold brackets of its own.
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    let code: Vec<&str> =
        text.lines().map(|line| Some(line).filter(is_code).unwrap_or("")).collect();
    let code = code.join("\n");
    let after = code.find("$plugins").unwrap_or(0);
    let ends = code[after..].find('[').map(|start| after + start).zip(code.rfind(']'));
    let Some((start, end)) = ends.filter(|(start, end)| start < end) else {
        return Err(message!("expected RPG Maker's plugins.js, which holds `var $plugins = […]`"));
    };
    // Blank lines in place of what came before keep an error's line number true.
    let list = "\n".repeat(code[..start].matches('\n').count()) + &code[start..=end];
    match json5::from_str(&list).map_err(|error| message!("the list of plugins: {}", error))? {
        Tree(Value::Array(plugins)) => Ok(plugins),
        Tree(_) => Ok(Vec::new()),
    }
}

struct Search {
    found: Vec<Draft>,
    /// What has the look of an effect, but is none that we know.
    left_out: Vec<String>,
    textures: Textures,
}

impl Search {
    /// `within` names the struct that these fields belong to.
    fn fields(
        &mut self,
        plugin: &str,
        object: &Map<String, Value>,
        within: &str,
        depth: usize,
    ) -> Result<(), Message> {
        let mut slots: Vec<(&String, &Value)> = object.iter().collect();
        // Slot 2 comes before slot 10.
        slots.sort_by_key(|(key, _)| (key.trim_end_matches(char::is_numeric), key.len(), *key));
        slots.into_iter().try_for_each(|(key, value)| {
            self.value(plugin, format!("{within} {}", excerpt(key)).trim(), value, depth)
        })
    }

    fn value(
        &mut self,
        plugin: &str,
        key: &str,
        value: &Value,
        depth: usize,
    ) -> Result<(), Message> {
        let text = value.as_str().filter(|_| depth < MAX_DEPTH).unwrap_or_default().trim_start();
        if !text.starts_with(['{', '[']) {
            return Ok(());
        }
        let object = match serde_json::from_str(text) {
            Ok(Tree(Value::Object(object))) => object,
            Ok(Tree(Value::Array(items))) => {
                return items.iter().zip(1..).try_for_each(|(item, place)| {
                    self.value(plugin, &format!("{key}-{place}"), item, depth + 1)
                });
            }
            Err(error) if ["弹道", "粒子", "粉碎"].iter().any(|word| key.contains(word)) => {
                return Err(message!(
                    "Drill_{}, {}: it is damaged: {}",
                    excerpt(plugin),
                    key,
                    error
                ));
            }
            _ => return Ok(()),
        };
        let notes = &Notes::default();
        let mut fields = Fields::new(&object, notes);
        let label = excerpt(fields.text("标签").trim_matches(['=', '-', ' ']));
        let name = format!("{key} {label}");
        let mut effect = Draft::new(name.trim(), notes);
        if !label.is_empty() {
            effect.preset.name = label;
        }
        let any_of = |keys: &[&str]| keys.iter().any(|key| fields.has(key));
        let is_slide = any_of(&["移动类型"]) && any_of(&["坐标类型"]);
        let has_particles = any_of(&PARTICLE_KEYS);
        let has_ballistic = any_of(&BALLISTIC_KEYS);
        let place = format!("Drill_{} {key}", excerpt(plugin));
        let nested = |fields: &Fields, inner: &str| match serde_json::from_str(&fields.text(inner))
        {
            Ok(Tree(Value::Object(nested))) => Ok(Fields::new(&nested, notes)),
            _ => Err(message!("Drill_{}, {}: {} is damaged", excerpt(plugin), key, inner)),
        };
        match kind_of(plugin) {
            Some(Kind::Particles(plugin)) if has_particles => {
                particles::read(plugin, &fields, &mut effect, &mut self.textures);
            }
            Some(Kind::FloatingText) if has_ballistic => ballistic::text(&fields, &mut effect),
            Some(Kind::FloatingNumber) if has_ballistic => ballistic::number(&fields, &mut effect),
            Some(Kind::Shatter) if fields.has(PIECES) => {
                let pieces = nested(&fields, PIECES)?;
                ballistic::shatter(&fields, &pieces, &mut effect);
            }
            Some(Kind::Slides) if is_slide => ballistic::slide(&fields, &mut effect),
            Some(Kind::Gauge) if fields.has(POP_UP) || has_particles => {
                // Its own particles fill the bar, whose size only the game knows.
                if fields.flag("是否启用粒子效果") {
                    self.left_out.push(format!("{place} 粒子效果"));
                }
                if !fields.has(POP_UP) || fields.text("是否启用弹出效果") == "false" {
                    return Ok(());
                }
                fields = nested(&fields, POP_UP)?;
                // Without a duration, the plugin shows no pop-up.
                if fields.number("移动时长", 0.0) <= 0.0 {
                    return Ok(());
                }
                ballistic::pop_up(&fields, &mut effect);
            }
            _ => {
                if has_particles || has_ballistic || is_slide {
                    self.left_out.push(place);
                }
                return self.fields(plugin, &object, name.trim(), depth + 1);
            }
        }
        if self.found.len() == MAX_EFFECTS {
            return Err(message!("it holds more than the limit of {} effects", MAX_EFFECTS));
        }
        fields.note_the_unread();
        self.found.push(effect);
        Ok(())
    }
}
