//! Turns each draw command into a mesh on an entity of its own, which Bevy draws in one call.
//! Effects at one depth share their commands.

use crate::material::{COLOR, Materials, PageMaterial};
use crate::{EffectAsset, EffectPlayer, to_arcspark, to_bevy};
use arcspark::{Bounds, DrawList, DrawSettings, Vertex};
use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::mesh::{PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;

/// Keeps the commands of one depth in order. An `f32` still tells such steps apart at a `z` of 2,000.
const Z_STEP: f32 = 1.0 / 4096.0;

/// It belongs to no effect, because particles are already in the world's space.
#[derive(Component)]
pub struct Layer;

type Drawn<'a> = (
    Entity,
    &'a mut EffectPlayer,
    &'a GlobalTransform,
    &'a InheritedVisibility,
    Option<&'a RenderLayers>,
);

type Shown<'a> =
    (Entity, &'a Mesh2d, &'a MeshMaterial2d<PageMaterial>, &'a Transform, &'a RenderLayers);

#[derive(Resource, Default, Deref, DerefMut)]
pub struct List(DrawList);

/// Puts effects on the pages as they load, so that their first frame costs what their second does.
pub fn prepare(
    mut list: ResMut<List>,
    mut changes: MessageReader<AssetEvent<EffectAsset>>,
    assets: Res<Assets<EffectAsset>>,
) {
    let loaded = changes.read().filter_map(|change| match change {
        AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(&assets.get(*id)?.0),
        _ => None,
    });
    let loaded: Vec<_> = loaded.collect();
    list.clear();
    if !loaded.is_empty() {
        list.prepare(loaded);
    }
}

/// The box around all that the cameras show. It is `None` unless they all look straight at the plane.
fn visible_part(cameras: &Query<(&Camera, &Projection, &GlobalTransform)>) -> Option<Bounds> {
    let mut all = Rect::EMPTY;
    for (_, projection, transform) in cameras.iter().filter(|(camera, ..)| camera.is_active) {
        let Projection::Orthographic(OrthographicProjection { area, .. }) = projection else {
            return None;
        };
        if transform.forward().xy() != Vec2::ZERO {
            return None;
        }
        let min = area.min;
        let max = area.max;
        for corner in [min, max, vec2(min.x, max.y), vec2(max.x, min.y)] {
            let corner = transform.transform_point(corner.extend(0.0)).xy();
            all = all.union_point(to_arcspark(corner).into());
        }
    }
    (!all.is_empty()).then(|| Bounds { min: all.min.into(), max: all.max.into() })
}

pub fn draw(
    mut commands: Commands,
    mut list: ResMut<List>,
    mut effects: Query<Drawn<'_>>,
    cameras: Query<(&Camera, &Projection, &GlobalTransform)>,
    layers: Query<Shown<'_>, With<Layer>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: Materials<'_, '_>,
) -> Result {
    let settings = DrawSettings { visible: visible_part(&cameras), ..default() };
    let mut shown: Vec<_> = effects
        .iter_mut()
        .filter(|(_, _, _, visibility, _)| visibility.get())
        .map(|(entity, player, transform, _, seen_by)| {
            (transform.translation().z, seen_by.cloned().unwrap_or_default(), entity, player)
        })
        .collect();
    shown.sort_by(|a, b| {
        a.0.total_cmp(&b.0).then_with(|| (&a.1, a.2.index_u32()).cmp(&(&b.1, b.2.index_u32())))
    });
    let mut old = layers.iter();
    for neighbours in shown.chunk_by_mut(|a, b| a.0 == b.0 && a.1 == b.1) {
        for (.., player) in neighbours.iter_mut() {
            list.add(player, &settings);
        }
        materials.upload(list.pages());
        let (z, seen_by, ..) = &neighbours[0];
        for (n, command) in list.commands().iter().enumerate() {
            let mesh = mesh_of(&list.vertices()[command.vertices.clone()]);
            let place = Transform::from_xyz(0.0, 0.0, z + n as f32 * Z_STEP);
            let look = (materials.of(&list.pages()[command.page], command), place, seen_by.clone());
            // Transforms and visibility have been propagated already.
            let placed = GlobalTransform::from(place);
            if let Some((layer, old_mesh, material, transform, seen_by)) = old.next() {
                meshes.insert(old_mesh.id(), mesh)?;
                if (material, transform, seen_by) != (&look.0, &look.1, &look.2) {
                    commands.entity(layer).try_insert((look, placed));
                }
            } else {
                let shown = (InheritedVisibility::VISIBLE, NoFrustumCulling);
                commands.spawn((Layer, Mesh2d(meshes.add(mesh)), look, placed, shown));
            }
        }
        list.clear();
    }
    materials.upload(list.pages());
    for (layer, ..) in old {
        commands.entity(layer).try_despawn();
    }
    Ok(())
}

fn mesh_of(vertices: &[Vertex]) -> Mesh {
    let positions = vertices.iter().map(|it| to_bevy(it.position).extend(0.0).to_array());
    let uvs: Vec<_> = vertices.iter().map(|vertex| vertex.uv).collect();
    let colors = vertices.iter().map(|vertex| vertex.color).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions.collect::<Vec<_>>())
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_attribute(COLOR, VertexAttributeValues::Unorm8x4(colors))
}
