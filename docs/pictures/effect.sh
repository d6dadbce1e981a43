# shellcheck shell=bash
# The steps of docs/tutorial-effect.md.

open_editor
press ctrl+n
pause_at 1.5
picture tutorial-effect-1 295 529 78 30

enter 1165 173 30
enter 1165 427 480
enter 1216 691 700
press f
picture tutorial-effect-2 1108 173 330 28 1108 427 330 28 1108 691 330 28

click 1068 109
click 958 237
picture tutorial-effect-3 1068 109 28 28 958 237 28 28
click 1030 288

click 1160 427
picture tutorial-effect-4 1080 356 56 56
click 1080 356

click 1205 83
click 1205 217
click 1205 83
click 1215 409
picture tutorial-effect-5 1205 83 110 30
expect 'gravity: (0.0, 700.0)' 'Spark' 'trail:' 'name: "pop"'
