# shellcheck shell=bash
# The steps of docs/tutorial-rail.md.

open_editor
press ctrl+n
click 117 554
picture tutorial-rail-1 117 554 26 26 190 372 150 28
click 170 372
click 100 577
press Delete
pause_at 1.2

press p
drag 300 110 380 110
drag 520 330 600 330
drag 700 150 780 150
click 880 400
press Return
picture tutorial-rail-2 279 45 30 30

press v
click 520 330
click 1108 47
enter 1165 575 0.6
enter 295 529 3
picture tutorial-rail-3 520 330 28 28 1108 575 330 28 992 627 96 30

click 992 627
picture tutorial-rail-4 120 596 236 24
expect 'wait: 0.6' 'Marker("fire")'
