# shellcheck shell=bash
# Shared by the scripts that test the bindings and the downloads on Linux.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$root/target}"

# For a test that spends no time in the runtime, which then builds far sooner.
# shellcheck disable=SC2034
unoptimised=(--config profile.dev.package.arcspark.opt-level=0)

# Makes the folder $scratch, which goes when the script ends.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}

# Sets $ARCSPARK to the command that draws reference pictures, unless it is set already.
need_arcspark() {
    if [ -z "${ARCSPARK:-}" ]; then
        (cd "$root" && cargo build --locked --bin arcspark)
        export ARCSPARK="$CARGO_TARGET_DIR/debug/arcspark"
    fi
}

# Copies the shipped presets to a folder without their finish, which only `arcspark render` would draw.
copy_presets() {
    cp "$root"/presets/*.ron "$1"
    sed -i '/^    finish: /d' "$1"/*.ron
}

# Builds the C library, and sets $c_flags to what compiles a program against the shared one.
need_c_library() {
    (cd "$root" && cargo xtask c)
    # shellcheck disable=SC2034
    c_flags=(
        -Wall -Wextra -Wpedantic -Wconversion -Werror -g -I "$root/bindings/c/include"
        -L "$CARGO_TARGET_DIR/release" "-Wl,-rpath,$CARGO_TARGET_DIR/release" -larcspark_c
    )
}
