# shellcheck shell=bash
# Shared by the scripts in this folder, which run from the top of the project.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/arcspark"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$cache/target}" CARGO_INCREMENTAL=0
# shellcheck source=bindings/common.sh
source bindings/common.sh

# `.ci/install` puts here what Debian lacks.
PATH="$cache/node/bin:$cache/actionlint/bin:$cache/gdtoolkit/programs:$PATH"
export GODOT="${GODOT:-$cache/godot/godot}"
export GODOT_TEMPLATE="${GODOT_TEMPLATE:-$cache/godot/template}"

# Runs a command in a folder, under a heading with the minutes so far.
within() {
    printf '\n== %d min, %s: %s\n' $((SECONDS / 60)) "$1" "${*:2}"
    (cd "$1" && "${@:2}")
}

step() {
    within . "$@"
}

# Tests against reference data have that word in their names.
skip_without_shared=()
if [ ! -d ../shared ]; then
    echo "There is no ../shared, so the tests against reference data are left out."
    # shellcheck disable=SC2034
    skip_without_shared=(--skip reference)
fi
