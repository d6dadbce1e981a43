//! A BulletML file as a tree of checked elements.

use super::number::Expression;
use crate::convert::import::excerpt;
use crate::message::{Message, message, quoted};
use roxmltree::{Document, Node, ParsingOptions};
use std::collections::{BTreeSet, HashMap};

const MAX_NODES: u32 = 100_000;
/// The XML parser recurses.
const MAX_NESTING: usize = 100;
const NUMBERS: [&str; 8] =
    ["direction", "speed", "wait", "times", "term", "param", "horizontal", "vertical"];
const OTHERS: [&str; 12] = [
    "bulletml",
    "action",
    "actionRef",
    "fire",
    "fireRef",
    "bullet",
    "bulletRef",
    "repeat",
    "vanish",
    "changeDirection",
    "changeSpeed",
    "accel",
];

/// What a number is counted from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    /// From the aim for a direction, and from zero for anything else.
    Usually,
    Absolute,
    Relative,
    Sequence,
}

pub struct Element {
    pub tag: &'static str,
    pub label: String,
    pub counted: Counted,
    pub expression: Option<Expression>,
    pub children: Vec<Element>,
    /// In bytes from the start of the file.
    place: usize,
}

impl Element {
    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }
}

pub struct Script {
    text: String,
    pub root: Element,
    pub is_horizontal: bool,
    /// The names of elements that are not BulletML's.
    pub unknown: BTreeSet<String>,
}

impl Script {
    pub fn parse(bytes: &[u8], rank: f64) -> Result<Self, Message> {
        // Comments are often in an old Japanese encoding, and nothing else needs more than ASCII.
        let text = String::from_utf8_lossy(bytes).into_owned();
        if nesting(&text) > MAX_NESTING {
            return Err(message!("its elements nest deeper than the limit of {}", MAX_NESTING));
        }
        let options =
            ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
        let document = Document::parse_with_options(&text, options)
            .map_err(|error| message!("this is not valid XML: {}", error))?;
        let root = document.root_element();
        let mut unknown = BTreeSet::new();
        let is_horizontal = root.attribute("type") == Some("horizontal");
        let root = element(root, "bulletml", rank, &mut unknown)
            .map_err(|(place, cause)| at_line(&text, place, cause))?;
        Ok(Self { text, root, is_horizontal, unknown })
    }

    pub fn fault(&self, element: &Element, cause: Message) -> Message {
        at_line(&self.text, element.place, cause)
    }

    /// Each labelled element, by its tag and its label.
    pub fn labels(&self) -> HashMap<(&str, &str), &Element> {
        let mut labels = HashMap::new();
        let mut open = vec![&self.root];
        while let Some(element) = open.pop() {
            labels.entry((element.tag, element.label.as_str())).or_insert(element);
            open.extend(&element.children);
        }
        labels
    }
}

fn at_line(text: &str, place: usize, cause: Message) -> Message {
    message!(
        "line {}: {}",
        text.bytes().take(place).filter(|byte| *byte == b'\n').count() + 1,
        cause
    )
}

/// How deep the tags go, without those in comments.
fn nesting(text: &str) -> usize {
    let mut parts = text.split("<!--");
    let code = parts
        .next()
        .into_iter()
        .chain(parts.map(|part| part.split_once("-->").map_or(part, |it| it.1)));
    let depths = code.flat_map(|code| code.split('<').skip(1)).scan(0_usize, |depth, tag| {
        if tag.starts_with('/') {
            *depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !tag.split('>').next()?.ends_with('/') {
            *depth += 1;
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

fn element(
    node: Node<'_, '_>,
    tag: &'static str,
    rank: f64,
    unknown: &mut BTreeSet<String>,
) -> Result<Element, (usize, Message)> {
    let place = node.range().start;
    let counted = match node.attribute("type").filter(|_| NUMBERS.contains(&tag)) {
        None | Some("aim") => Counted::Usually,
        Some("absolute") => Counted::Absolute,
        Some("relative") => Counted::Relative,
        Some("sequence") => Counted::Sequence,
        Some(other) => {
            return Err((place, message!("the type {} is unknown", quoted(excerpt(other)))));
        }
    };
    let text: String =
        node.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
    let expression = NUMBERS.contains(&tag).then(|| Expression::parse(&text, rank));
    let expression = expression.transpose().map_err(|cause| (place, cause))?;
    let mut children = Vec::new();
    for child in node.children().filter(Node::is_element) {
        let name = child.tag_name().name();
        match NUMBERS.into_iter().chain(OTHERS).find(|known| *known == name) {
            Some(tag) => children.push(element(child, tag, rank, unknown)?),
            None => _ = unknown.insert(name.to_owned()),
        }
    }
    let label = node.attribute("label").unwrap_or_default().to_owned();
    Ok(Element { tag, label, counted, expression, children, place })
}
