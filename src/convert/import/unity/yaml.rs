//! Unity's YAML. Its scalars stay text, since a GUID can look like a number and an id needs 64 bits.

use crate::message::{Message, message};
use saphyr_parser::{Event, Parser};

const MAX_DEPTH: usize = 32;
/// The longest list that an override can make.
const MAX_ITEMS: usize = 1024;

#[derive(Clone, Debug, Default)]
pub enum Yaml {
    #[default]
    Nothing,
    Text(Box<str>),
    List(Vec<Yaml>),
    /// Old materials repeat a key.
    Map(Vec<(Box<str>, Yaml)>),
}

/// One object of a file, which starts as `--- !u!198 &42`.
pub struct Document<'a> {
    pub class: u32,
    pub id: i64,
    /// It only stands for an object of an instanced prefab.
    pub is_stripped: bool,
    text: &'a str,
    first_line: usize,
}

pub fn documents(text: &str) -> impl Iterator<Item = Document<'_>> {
    let mut line = 1;
    text.split("\n--- !u!").filter_map(move |part| {
        let first_line = line;
        line += part.matches('\n').count() + 1;
        let (header, text) = part.split_once('\n')?;
        let mut words = header.split_whitespace();
        let class = words.next()?.parse().ok()?;
        let id = words.next()?.strip_prefix('&')?.parse().ok()?;
        Some(Document {
            class,
            id,
            is_stripped: words.next() == Some("stripped"),
            text,
            first_line,
        })
    })
}

impl Document<'_> {
    /// What stands under the name of its class.
    pub fn body(&self) -> Result<Yaml, Message> {
        Ok(match Yaml::parse(self.text, self.first_line)? {
            Yaml::Map(entries) => entries.into_iter().next().unwrap_or_default().1,
            _ => Yaml::Nothing,
        })
    }
}

impl Yaml {
    pub fn parse(text: &str, lines_before: usize) -> Result<Self, Message> {
        // Each open list or map, with the key that waits for its value.
        let mut open: Vec<(Self, Option<Box<str>>)> = Vec::new();
        for event in Parser::new_from_str(text) {
            let event = event.map_err(|error| {
                message!(
                    "line {} is not valid YAML: {}",
                    lines_before + error.marker().line(),
                    error.info()
                )
            })?;
            let value = match event.0 {
                Event::SequenceStart(..) | Event::MappingStart(..) if open.len() == MAX_DEPTH => {
                    return Err(message!("it nests past the limit of {} levels", MAX_DEPTH));
                }
                Event::SequenceStart(..) => {
                    open.push((Self::List(Vec::new()), None));
                    continue;
                }
                Event::MappingStart(..) => {
                    open.push((Self::Map(Vec::new()), None));
                    continue;
                }
                Event::SequenceEnd | Event::MappingEnd => open.pop().unwrap_or_default().0,
                Event::Scalar(text, ..) => Self::Text(text.into()),
                Event::Alias(_) => Self::Nothing,
                _ => continue,
            };
            match open.last_mut() {
                Some((Self::List(items), _)) => items.push(value),
                Some((Self::Map(entries), waiting)) => match waiting.take() {
                    Some(key) => entries.push((key, value)),
                    None => *waiting = Some(value.text().unwrap_or_default().into()),
                },
                _ => return Ok(value),
            }
        }
        Ok(Self::Nothing)
    }

    pub fn entries(&self) -> &[(Box<str>, Self)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn get(&self, key: &str) -> &Self {
        self.entries()
            .iter()
            .find(|entry| *entry.0 == *key)
            .map_or(&Self::Nothing, |entry| &entry.1)
    }

    /// For a key that Unity has renamed.
    pub fn either(&self, key: &str, old_key: &str) -> &Self {
        self.get(if self.has(key) { key } else { old_key })
    }

    pub fn has(&self, key: &str) -> bool {
        !matches!(self.get(key), Self::Nothing)
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn parsed<T: std::str::FromStr>(&self) -> Option<T> {
        self.text()?.parse().ok()
    }

    /// Of a reference such as `{fileID: 42, guid: …}`.
    pub fn file_id(&self) -> Option<i64> {
        self.get("fileID").parsed().filter(|id| *id != 0)
    }

    pub fn guid(&self) -> Option<&str> {
        self.get("guid").text()
    }

    /// Applies a prefab's override, such as `m_Bursts.Array.data[0].time`.
    pub fn set(&mut self, path: &str, value: Self) {
        let mut at = self;
        for step in path.split('.').filter(|step| *step != "Array").take(MAX_DEPTH) {
            let index = step
                .strip_prefix("data[")
                .and_then(|rest| rest.strip_suffix(']')?.parse::<usize>().ok());
            if matches!(at, Self::Nothing | Self::Text(_)) {
                *at = if index.is_some() { Self::List(Vec::new()) } else { Self::Map(Vec::new()) };
            }
            at = match (at, index) {
                (Self::List(items), Some(index @ ..MAX_ITEMS)) => {
                    items.resize(items.len().max(index + 1), Self::Nothing);
                    &mut items[index]
                }
                (Self::List(items), None) if step == "size" => {
                    return items.truncate(value.parsed().unwrap_or(usize::MAX));
                }
                (Self::Map(entries), None) if entries.len() < MAX_ITEMS => {
                    let place =
                        entries.iter().position(|entry| *entry.0 == *step).unwrap_or_else(|| {
                            entries.push((step.into(), Self::Nothing));
                            entries.len() - 1
                        });
                    &mut entries[place].1
                }
                _ => return,
            };
        }
        *at = value;
    }

    /// How many values it holds.
    pub fn size(&self) -> usize {
        1 + self
            .items()
            .iter()
            .chain(self.entries().iter().map(|entry| &entry.1))
            .map(Self::size)
            .sum::<usize>()
    }
}
