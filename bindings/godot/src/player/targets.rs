//! What a target is set to.

use crate::values;
use arcspark::Player;
use godot::prelude::*;

/// The metadata in which a rider has its id as a target, so that it is the same after a restore.
pub const RIDER_ID: &str = "_arcspark_id";

pub enum Target {
    /// In global coordinates.
    Place(Vector2),
    Node(Gd<Node2D>),
    /// From the inspector.
    Path(NodePath),
    List(AnyArray),
    Group(StringName),
}

impl Target {
    pub fn new(value: &Variant) -> Result<Self, String> {
        let target = value.try_to().map(Self::Place).or_else(|_| value.try_to().map(Self::Node));
        let group =
            |_| value.try_to().or_else(|_| value.try_to::<GString>().map(|name| (&name).into()));
        let target = target
            .or_else(|_| value.try_to().map(Self::List))
            .or_else(|error| group(error).map(Self::Group));
        target.map_err(|_| {
            format!("a target is a Vector2, a Node2D, an Array or a group's name, not {value}")
        })
    }

    /// `None` once its node has gone.
    pub fn place(&self) -> Option<Vector2> {
        match self {
            Self::Place(place) => Some(*place),
            Self::Node(node) => (node.is_instance_valid() && node.is_inside_tree())
                .then(|| node.get_global_position()),
            Self::Path(_) | Self::List(_) | Self::Group(_) => None,
        }
    }

    pub fn tell(&self, player: &mut Player, name: &str, owner: &Node) {
        if let Some(place) = self.place_seen_from(owner) {
            player.set_target(name, values::point(place));
        } else if !matches!(self, Self::Path(_)) {
            let member =
                |node: &Gd<Node2D>| (id_of(node), values::point(node.get_global_position()));
            let members: Vec<_> = self.members(owner).iter().map(member).collect();
            // The node keeps targets that this effect does not have, for one that does.
            _ = player.set_targets(name, &members);
        }
    }

    pub fn member(&self, id: u64, owner: &Node) -> Option<Gd<Node2D>> {
        self.members(owner).into_iter().find(|node| id_of(node) == id)
    }

    fn members(&self, owner: &Node) -> Vec<Gd<Node2D>> {
        let mut nodes: Vec<Gd<Node2D>> = match self {
            Self::List(list) => list.iter_shared().filter_map(|node| node.try_to().ok()).collect(),
            Self::Group(group) if owner.is_inside_tree() => {
                let nodes = owner.get_tree().get_nodes_in_group(group);
                nodes.iter_shared().filter_map(|node| node.try_cast().ok()).collect()
            }
            _ => Vec::new(),
        };
        nodes.retain(is_there);
        nodes
    }

    fn place_seen_from(&self, owner: &Node) -> Option<Vector2> {
        let Self::Path(path) = self else { return self.place() };
        Self::Node(owner.get_node_or_null(path)?.try_cast().ok()?).place()
    }
}

pub fn is_there(node: &Gd<Node2D>) -> bool {
    node.is_instance_valid() && node.is_inside_tree() && !node.is_queued_for_deletion()
}

fn id_of(node: &Gd<Node2D>) -> u64 {
    let own = node.has_meta(RIDER_ID).then(|| node.get_meta(RIDER_ID).try_to().ok()).flatten();
    own.unwrap_or(node.instance_id().to_i64()).cast_unsigned()
}
