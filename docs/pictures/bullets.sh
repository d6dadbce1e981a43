# shellcheck shell=bash
# The steps of docs/tutorial-bullets.md.

open_editor
press ctrl+n
click 117 554
click 170 372
click 100 577
press Delete
pause_at 1.7

enter 1165 279 6
click 1165 677
click 1120 597
press f
xdotool mousemove 587 277 click --repeat 3 --delay 400 4
picture tutorial-bullets-1 1108 279 330 28 1108 677 330 28

click 1012 327
enter 1175 354 20
enter 1175 379 0.1
enter 1175 405 9
enter 1175 431 0
picture tutorial-bullets-2 1112 392 322 108

click 117 554
click 170 372
click 1012 327
press ctrl+shift+u
click 1012 132
picture tutorial-bullets-3 1012 132 40 28
click 1220 430

click 1002 109
click 1165 383
click 1120 437
drag 587 381 830 400
picture tutorial-bullets-4 1108 381 330 28 846 398 84 48
expect 'law: Ring' 'aim: "target"' 'count: 20'
