//! A sheet in the real PixiJS.

use super::*;

#[test]
#[ignore = "needs Node.js and `npm ci --prefix tests/pixi`"]
fn pixi_plays_a_trimmed_sheet_as_we_draw_it() {
    let shell = Shell::new();
    shell.copy_preset("explosion.ron");
    // The sheet's frames have a size of their own, so only their anchors can line them up.
    let export = "export explosion.ron --fps 6 --scale 0.25";
    assert_eq!(shell.run(&format!("{export} -f texturepacker --trim -o sheet.json")).code, Some(0));
    shell.output(&format!("{export} -f frames --size 240x200 --background black -o ours"));

    let mut node = Command::new("node");
    node.arg("tests/pixi/draw.js").arg(shell.path("sheet.json")).args(["240", "200"]);
    assert!(node.arg(shell.path("theirs")).status().unwrap().success());

    let names = shell.list("ours");
    assert!(names.len() > 8 && names == shell.list("theirs"));
    for name in names {
        let [ours, theirs] = ["ours", "theirs"].map(|who| shell.image(&format!("{who}/{name}")));
        let miss = ours.iter().zip(theirs.iter()).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(miss <= Some(2), "{name} is off by {miss:?}");
    }
}
