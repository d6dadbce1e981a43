# shellcheck shell=bash
# Shared by the scripts that build, test and pack the bindings and the site.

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

# Copies the shipped presets to a folder without their finish, which only `arcspark render` would draw.
copy_presets() {
    cp "$root"/presets/*.ron "$1"
    sed -i '/^    finish: /d' "$1"/*.ron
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

# Runs `cargo COMMAND ARGUMENTS` for another target: cargo_for TARGET COMMAND ARGUMENTS.
# It gets Rust's library for that target from rustup, or else from conda-forge.
cargo_for() {
    local target=$1 command=$2 path=$PATH spare="$cache/rust-$1"
    shift 2
    if [ ! -d "$(rustc --print target-libdir --target "$target")" ]; then
        if [ ! -d "$spare" ] && ! rustup target add "$target"; then
            # conda-forge has these targets for Rust 1.96, and not for 1.95.
            micromamba create -q -y -p "$spare" --override-channels -c conda-forge \
                rust=1.96.0 "rust-std-$target=1.96.0"
        fi
        [ ! -d "$spare" ] || path="$spare/bin:$PATH"
    fi
    PATH=$path cargo "$command" --locked --target "$target" "$@"
}

wasm_target=wasm32-unknown-unknown

# Builds for the web: wasm_cargo CPU_FLAG COMMAND ARGUMENTS.
wasm_cargo() {
    # Panic messages hold the paths of sources, which need not name this machine's folders.
    local flags=("$1" "--remap-path-prefix=$root=." "--remap-path-prefix=$HOME=~")
    # More unrolling and inlining would cost many bytes for little speed.
    flags+=(-Cllvm-args=-unroll-full-max-count=4 -Cllvm-args=-inline-threshold=25)
    CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") cargo_for $wasm_target "${@:2}"
}

# Writes the JavaScript and the types for a compiled module: write_glue MODULE.wasm FOLDER.
write_glue() {
    rm -rf "$2"
    cargo run --locked --manifest-path "$root/bindings/web/Cargo.toml" --example glue -- "$1" "$2"
}
