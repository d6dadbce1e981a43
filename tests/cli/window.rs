//! The real window.

use super::*;
use std::time::Duration;

#[test]
#[ignore = "needs an X display, xdotool and a graphics driver"]
fn the_editor_opens_a_file_in_spite_of_damaged_settings() {
    let shell = Shell::new();
    fs::create_dir(shell.path("arcspark")).unwrap();
    shell
        .write("arcspark/app.ron", r#"{"app": "(grid: 7, recent: [", "egui": "(", "window": "-"}"#);
    let mut command = shell.command("slider.ron");
    command.env("DISPLAY", std::env::var_os("DISPLAY").unwrap());
    let mut editor = command.env("XDG_DATA_HOME", shell.path("")).spawn().unwrap();
    // The title is set by a frame, once the file has been read.
    let titled = (0..600).take_while(|_| editor.try_wait().unwrap().is_none()).any(|_| {
        std::thread::sleep(Duration::from_millis(200));
        let search = ["search", "--onlyvisible", "--name", "^slider.ron"];
        Command::new("xdotool").args(search).output().unwrap().status.success()
    });
    editor.kill().unwrap();
    editor.wait().unwrap();
    assert!(titled);
}
