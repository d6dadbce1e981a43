//! Turns each batch into a mesh on an entity of its own, which Bevy draws in one call.

use crate::material::{BatchMaterial, COLOR, Materials};
use crate::{EffectPlayer, to_bevy};
use arcspark::Batch;
use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::ecs::{lifecycle::HookContext, world::DeferredWorld};
use bevy::mesh::{PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;

/// Keeps an effect's batches in order. An `f32` still tells such steps apart at a `z` of 2,000.
const Z_STEP: f32 = 1.0 / 4096.0;

/// Layers are not children, because particles are already in the world's space.
#[derive(Component)]
#[relationship(relationship_target = Layers)]
pub struct LayerOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = LayerOf, linked_spawn)]
pub struct Layers(Vec<Entity>);

pub fn remove_layers(mut world: DeferredWorld<'_>, context: HookContext) {
    let layers = world.get::<Layers>(context.entity).map(|layers| layers.0.clone());
    for layer in layers.unwrap_or_default() {
        world.commands().entity(layer).try_despawn();
    }
}

type Drawn<'a> = (
    Entity,
    &'a mut EffectPlayer,
    &'a GlobalTransform,
    &'a InheritedVisibility,
    Option<&'a RenderLayers>,
    Option<&'a Layers>,
);

type Layer<'a> = (&'a Mesh2d, &'a MeshMaterial2d<BatchMaterial>, &'a Transform, &'a RenderLayers);

pub fn draw(
    mut commands: Commands,
    mut effects: Query<Drawn<'_>>,
    layers: Query<Layer<'_>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: Materials<'_, '_>,
) -> Result {
    for (entity, mut player, transform, visibility, seen_by, old) in &mut effects {
        let mut old = old.into_iter().flat_map(Layers::iter);
        let batches = visibility.get().then(|| player.batches()).into_iter().flatten();
        for (n, batch) in batches.enumerate() {
            let place =
                Transform::from_xyz(0.0, 0.0, transform.translation().z + n as f32 * Z_STEP);
            let look = (materials.of(&batch), place, seen_by.cloned().unwrap_or_default());
            // Transforms and visibility have been propagated already.
            let placed = GlobalTransform::from(place);
            match old.next().and_then(|layer| Some((layer, layers.get(layer).ok()?))) {
                Some((layer, (mesh, material, transform, seen_by))) => {
                    meshes.insert(mesh.id(), mesh_of(&batch))?;
                    if (material, transform, seen_by) != (&look.0, &look.1, &look.2) {
                        commands.entity(layer).try_insert((look, placed));
                    }
                }
                None => {
                    let mesh = Mesh2d(meshes.add(mesh_of(&batch)));
                    let shown = (InheritedVisibility::VISIBLE, NoFrustumCulling);
                    commands.spawn((LayerOf(entity), mesh, look, placed, shown));
                }
            }
        }
        old.for_each(|layer| commands.entity(layer).try_despawn());
    }
    materials.forget_unused();
    Ok(())
}

fn mesh_of(batch: &Batch<'_>) -> Mesh {
    let count = batch.instances().len() * 6 + batch.mesh().len();
    let mut columns =
        (Vec::with_capacity(count), Vec::with_capacity(count), Vec::with_capacity(count));
    let vertices = batch.triangles().flatten();
    columns.extend(vertices.map(|v| (to_bevy(v.position).extend(0.0).to_array(), v.uv, v.color)));
    let (positions, uvs, colors) = columns;
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_attribute(COLOR, VertexAttributeValues::Unorm8x4(colors))
}
