# shellcheck shell=bash
# Shared by the scripts in this folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache="${XDG_CACHE_HOME:-$HOME/.cache}/arcspark"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$cache/target}"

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

# Builds the C library, and sets $c_flags to what compiles a program against the shared one.
need_c_library() {
    (cd "$root/bindings/c" && cargo build --locked --release)
    # shellcheck disable=SC2034
    c_flags=(
        -Wall -Wextra -Wpedantic -Wconversion -Werror -g -I "$root/bindings/c/include"
        -L "$CARGO_TARGET_DIR/release" "-Wl,-rpath,$CARGO_TARGET_DIR/release" -larcspark_c
    )
}
