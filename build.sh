#!/usr/bin/env bash
# Builds, serves and tests motionlab. Given Rust and Node, it installs whatever else a command needs.
set -euo pipefail
cd "$(dirname "$0")"

# shellcheck source=scripts/tools.sh
. scripts/tools.sh
# shellcheck source=scripts/webkit.sh
. scripts/webkit.sh

usage() {
  cat <<'TEXT'
Usage: ./build.sh [command]

  (none)          Build the package in dist/package and the site in dist/site
  serve [port]    Build, then serve the site on localhost (port 8000, or the next free one)
  test            Lints, the type check, and the Rust, Node and browser tests
  bench [names]   Benchmarks beside their baselines
  fuzz [seconds]  Fuzz the readers of maps, mazes, cost tables, scenarios and snapshots
  format          Format all the code
  package         Build the package alone
  previews        Take the pictures in www/site/previews again
TEXT
}

build_wasm() {
  need_wasm_tools
  compile_script scripts/deflate
  run_script scripts/wasm
}

# Node 20 does not run TypeScript, so a script is bundled first. One that reads the demos never starts the wasm,
# and so gets an empty stand-in for its glue.
compile_script() {
  esbuild "$1.ts" --bundle --platform=node --format=esm --packages=external --log-level=warning \
    '--alias:#glue/core=data:text/javascript,export default {}' --loader:.csv=text --loader:.glsl=text --outfile="build/$1.mjs"
}

run_script() {
  compile_script "$1"
  node "build/$1.mjs" "${@:2}"
}

build_package() {
  build_wasm
  say "Bundling the package"
  run_script scripts/package
}

build_all() {
  build_package
  say "Writing the site"
  run_script scripts/site
}

run_tests() {
  build_all
  need_rust_components
  need_npm_packages tests
  need_chromium
  need_firefox
  need_display
  want_webkit
  say "Lints and types"
  cargo fmt --all --check
  for crate in fuzz scripts/bindgen; do cargo fmt --manifest-path "$crate/Cargo.toml" --check; done
  cargo clippy --workspace --all-targets --locked -- -D warnings
  # The threads' bindings exist only in wasm. They bring the cores with their `parallel` feature.
  cargo clippy -p motionlab-wasm --target wasm32-unknown-unknown --features threads --locked -- -D warnings
  biome ci --error-on-warnings --colors=off
  tsc -p tsconfig.json
  say "Rust tests"
  # Once, with `parallel`. The Node tests run the cores without it, and hold them to the same bits.
  cargo test --workspace --exclude motionlab-wasm --all-features --locked
  say "Node tests"
  node --test --test-reporter=spec tests/node/*.test.mjs tests/node/released/*.test.mjs
  say "Browser tests"
  node --test --test-reporter=spec --test-concurrency=2 tests/browser/*.test.mjs
}

case "${1:-}" in
  "") build_all ;;
  package) build_package ;;
  serve)
    build_all
    compile_script scripts/serve
    exec node build/scripts/serve.mjs "${@:2}"
    ;;
  previews)
    build_all
    need_chromium
    run_script scripts/previews
    ;;
  test) run_tests ;;
  bench)
    build_package
    need_npm_packages bench
    compile_script bench/main
    node build/bench/main.mjs "${@:2}"
    ;;
  fuzz)
    need_cargo_fuzz
    mkdir -p fuzz/corpus/{texts,snapshots}
    # The crates have no unsafe code, so no sanitizer is needed, and stable Rust will do.
    cargo fuzz run --sanitizer none texts fuzz/corpus/texts fuzz/seeds -- -max_total_time="${2:-120}" -timeout=10
    cargo fuzz run --sanitizer none snapshots fuzz/corpus/snapshots tests/samples/snapshots-1 -- -max_total_time="${2:-120}" -timeout=30
    ;;
  format)
    need_npm_packages .
    need_rust_components
    cargo fmt --all
    for crate in fuzz scripts/bindgen; do cargo fmt --manifest-path "$crate/Cargo.toml"; done
    biome check --write
    ;;
  help | -h | --help) usage ;;
  *)
    usage >&2
    fail "There is no command '$1'."
    ;;
esac
