# shellcheck shell=bash
# The picture of the README and of docs/editor.md.

open_editor "${root:?}/presets/cel-explosion.ron"
pause_at 0.24
click 1068 109
picture editor
