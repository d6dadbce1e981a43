//! Game engines' files, dropped on the window.

use super::User;
use std::fs;
use tempfile::tempdir;

#[test]
fn scenes_and_prefabs_open_and_offer_to_be_scaled() {
    let scene = "[gd_scene format=3]\n[node name=\"Dust\" type=\"CPUParticles2D\"]\nwobble = 1\n";
    let prefab = "%YAML 1.1\n--- !u!1 &1\nGameObject: {m_Name: Dust}\n\
        --- !u!198 &2\nParticleSystem: {m_GameObject: {fileID: 1}}\n";
    for (name, text, note) in [("a.tscn", scene, "wobble"), ("a.prefab", prefab, "100 pixels")] {
        let mut user = User::new();
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(name), text).unwrap();
        user.drop_file(&folder.path().join(name));
        user.until(|user| user.app().import_report.is_some());
        assert!(user.first().name == "Dust" && user.sees(note));
        user.click("Scale in time or space…");
        assert!(user.sees("Scale the whole effect"));
    }
}
