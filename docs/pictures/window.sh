# shellcheck shell=bash
# Drives the editor's window. Places are in pixels, at 1280×720 with the default layout.

: "${root:?}" "${ARCSPARK:?must name a built editor}"
scratch=$(mktemp -d)
editor=

close_editor() {
    [ -n "$editor" ] || return 0
    kill "$editor"
    wait "$editor" || true
    editor=
}
trap 'close_editor; rm -rf "$scratch"' EXIT

# Starts with no settings, and with the given preset if there is one.
open_editor() {
    close_editor
    home=$(mktemp -d -p "$scratch")
    LANG=C XDG_RUNTIME_DIR=$home XDG_DATA_HOME=$home "$ARCSPARK" "$@" &
    editor=$!
    window=$(xdotool search --sync --onlyvisible --name Arcspark | head -1)
    xdotool windowmove "$window" 0 0 windowsize "$window" 1280 720
    # The presets' thumbnails are drawn in the background.
    sleep 8
    xdotool windowfocus --sync "$window" sleep 1
}

click() { xdotool mousemove "$1" "$2" sleep 0.3 click 1 sleep 0.9; }
press() { xdotool key "$1" sleep 0.7; }

drag() {
    xdotool mousemove "$1" "$2" sleep 0.3 mousedown 1 sleep 0.3 \
        mousemove $((($1 + $3) / 2)) $((($2 + $4) / 2)) sleep 0.3 \
        mousemove "$3" "$4" sleep 0.4 mouseup 1 sleep 0.6
}

# enter X Y TEXT
enter() {
    click "$1" "$2"
    press ctrl+a
    xdotool type --delay 60 -- "$3"
    press Return
}

# Pauses at a time in the first cycle, so that each run gives the same picture.
pause_at() {
    click 123 529
    enter 295 529 "$1"
}

# picture NAME [X Y WIDTH HEIGHT]... draws a frame around each middle that the text speaks of.
picture() {
    local file=$root/docs/images/$1.png frames=()
    shift
    while (($#)); do
        frames+=(-draw "translate $1,$2 roundrectangle -$(($3 / 2)),-$(($4 / 2)) $(($3 / 2)),$(($4 / 2)) 6,6")
        shift 4
    done
    xdotool mousemove 700 14 sleep 1.5
    import -window root png:- |
        convert - -fill none -stroke '#4fd8ff' -strokewidth 3 "${frames[@]}" -strip "PNG24:$file"
}

# Fails unless the effect has each of these texts. The editor's recovery copy is the effect.
expect() {
    sleep 2
    for text in "$@"; do
        grep -rqF -- "$text" "$home/arcspark/recovery" ||
            { echo "The tutorial's effect lacks: $text" >&2 && return 1; }
    done
}
