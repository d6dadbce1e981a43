//! The lines that the site shows for Rust.

#[test]
fn they_give_triangles_where_the_effect_is() -> Result<(), arcspark::Error> {
    let mut drawn = Vec::new();
    let mut draw = |_: &arcspark::Texture, _, triangle: [arcspark::Vertex; 3]| drawn.push(triangle);
    // #region
    let mut player = arcspark::load("presets/fountain.ron")?.play();
    player.set_position([400.0, 300.0]);
    // In each frame, with your engine's own `draw`:
    player.advance(1.0 / 60.0);
    for batch in player.batches() {
        for triangle in batch.triangles() {
            draw(batch.texture(), batch.blend(), triangle);
        }
    }
    // #endregion
    assert!(drawn.iter().flatten().any(|corner| (corner.position[0] - 400.0).abs() < 50.0));
    Ok(())
}
