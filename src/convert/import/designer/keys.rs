//! The two containers, `.plist` and `.pex`, read into one table of keys.

use crate::convert::import::reader::Reading;
use crate::convert::import::tree::{Tree, text_of};
use crate::convert::import::{Reader, excerpt, text};
use crate::message::{Message, message};
use roxmltree::{Document, Node, ParsingOptions};
use std::collections::BTreeMap;

/// An effect has some 400. The parser recurses, so this bounds its stack too.
const MAX_NODES: u32 = 1500;

struct Entry {
    spelling: String,
    text: String,
}

/// Keys as a plist spells them, in any case.
#[derive(Default)]
pub struct Keys {
    pub is_pex: bool,
    /// By their names in lower case.
    entries: BTreeMap<String, Entry>,
    reading: Reading,
}

impl Reader for Keys {
    fn reading(&self) -> &Reading {
        &self.reading
    }

    fn written(&self, key: &str) -> Option<String> {
        self.entries.get(&key.to_lowercase()).map(|entry| entry.text.clone())
    }

    fn paths(&self) -> Vec<String> {
        self.entries.values().map(|entry| entry.spelling.clone()).collect()
    }

    fn path_of(&self, key: &str) -> String {
        self.entries.get(&key.to_lowercase()).map_or(key, |entry| &entry.spelling).to_owned()
    }

    fn pass_over(&self, beginnings: &[&str]) {
        let begins = |key: &str, start: &str| key.to_lowercase().starts_with(&start.to_lowercase());
        self.pass_over_if(|key| beginnings.iter().any(|start| begins(key, start)));
    }
}

impl Keys {
    pub fn parse(bytes: &[u8]) -> Result<Self, Message> {
        let mentions = |word: &str| {
            bytes.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
        };
        if mentions("frames") && !mentions("maxParticles") {
            return Err(message!("this is a sprite atlas, not a particle effect"));
        }
        let mut keys = Self::default();
        if bytes.starts_with(b"bplist") {
            let Tree(top) = plist::from_bytes(bytes)
                .map_err(|error| message!("the binary plist cannot be read: {}", error))?;
            for (key, value) in top.as_object().into_iter().flatten() {
                keys.insert(key, text_of(value));
            }
        } else {
            keys.read_xml(text(bytes)?)?;
        }
        if !keys.has("maxParticles") {
            return Err(message!("it has no maxParticles, so it is not a particle effect"));
        }
        Ok(keys)
    }

    /// Cocos is lax where a plist library is strict, so an XML plist is read as plain XML.
    fn read_xml(&mut self, text: &str) -> Result<(), Message> {
        const END: &str = "</plist>";
        if text.contains("<!ENTITY") {
            return Err(message!("it declares XML entities, which no particle effect has"));
        }
        let text = text.rfind(END).map_or(text, |at| &text[..at + END.len()]);
        // Space before a declaration is an error, and trimming it would shift an error's line.
        let text = &text.replacen("<?xml ", "<?old ", 1);
        let options =
            ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
        let document =
            Document::parse_with_options(text, options).map_err(|error| match error {
                roxmltree::Error::NodesLimitReached => {
                    message!("it holds more than the limit of {} XML nodes", MAX_NODES)
                }
                error => message!("this is not valid XML: {}", error),
            })?;
        let root = document.root_element();
        self.is_pex = !root.has_tag_name("plist");
        if self.is_pex {
            for node in root.children().filter(Node::is_element) {
                self.read_pex_element(node);
            }
            return Ok(());
        }
        let inside = |node: Node<'_, '_>| -> String {
            node.children().filter(Node::is_text).filter_map(|part| part.text()).collect()
        };
        let items = root.first_element_child().into_iter().flat_map(|dict| dict.children());
        for key in items.filter(|item| item.has_tag_name("key")) {
            let Some(value) = key.next_sibling_element() else { break };
            match value.tag_name().name() {
                "key" => {}
                flag @ ("true" | "false") => self.insert(&inside(key), flag.into()),
                _ => self.insert(&inside(key), inside(value)),
            }
        }
        Ok(())
    }

    fn read_pex_element(&mut self, element: Node<'_, '_>) {
        for attribute in element.attributes() {
            let key = match (element.tag_name().name(), attribute.name()) {
                ("texture", "name") => "textureFileName".into(),
                ("texture", "data") => "textureImageData".into(),
                (name, "value") => name.into(),
                (name, part) => format!("{name}{part}"),
            };
            self.insert(&key, attribute.value().into());
        }
    }

    fn insert(&mut self, key: &str, text: String) {
        let spelling = key.trim().to_owned();
        let text = text.trim().to_owned();
        let folded = spelling.to_lowercase();
        if self.entries.get(&folded).is_some_and(|old| old.text != text) {
            self.notes().add(message!("{} is given twice; the last counts", excerpt(key)));
        }
        self.entries.insert(folded, Entry { spelling, text });
    }

    /// Sets a key, without counting it as given twice or as ignored.
    pub fn replace(&mut self, key: &str, text: String) {
        self.entries.insert(key.to_lowercase(), Entry { spelling: key.into(), text });
        self.mark_as_read(key);
    }

    pub fn change(&mut self, key: &str, change: impl Fn(f64) -> f64) {
        let number = change(self.number(key, 0.0));
        self.replace(key, number.to_string());
    }

    /// A value and its variance.
    pub fn varied(&self, key: &str) -> (f64, f64) {
        (self.number(key, 0.0), self.number(&format!("{key}Variance"), 0.0).abs())
    }
}
