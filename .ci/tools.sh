# Shell functions that the checks share. They run from the root of the repository.

# install_packages WHAT DEBIAN_PACKAGE...: installs the packages if we may, or else names them.
install_packages() {
    missing=$1
    shift
    if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
    else
        echo "$missing is missing; on Debian, install: $*" >&2
        exit 1
    fi
}

# need PROGRAM DEBIAN_PACKAGE...
need() {
    command -v "$1" >/dev/null || install_packages "$@"
}

# need_file PATH DEBIAN_PACKAGE...
need_file() {
    [ -e "$1" ] || install_packages "$@"
}

# Puts the oldest supported Rust, with its sources and the AArch64 library, first on PATH.
# The first use installs it from conda-forge.
use_oldest_rust() {
    version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/gemss/rust-$version
    if [ ! -e "$prefix/complete" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "micromamba is missing; it is needed to install Rust $version" >&2
            exit 1
        fi
        micromamba create -q -y -p "$prefix" -c conda-forge "rust=$version.0" \
            "rust-src=$version.0" "rust-std-aarch64-unknown-linux-gnu=$version.0"
        touch "$prefix/complete"
    fi
    export PATH="$prefix/bin:$PATH"
    export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-target}/rust-$version"
    # conda-forge's compiler would otherwise look for conda's own linker.
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
    rustc --version
}

# expect_backend NAME CARGO_OPTION...: checks which backend a program picks under Cargo's runner.
expect_backend() {
    expected=$1
    shift
    found=$(cargo run --locked --quiet "$@" -p gf2n --example calculator -- backend)
    if [ "$found" != "$expected" ]; then
        echo "expected the $expected backend, but got $found" >&2
        exit 1
    fi
    echo "picked the $found backend"
}
