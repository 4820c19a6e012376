# shellcheck shell=bash
# Finds or installs the tools that build.sh needs. It must work in the bash 3.2 of macOS.

RUST_MINOR=$(sed -n 's/^rust-version = "1\.\(.*\)"/\1/p' Cargo.toml)

# Outside the checkout, so that a second clone does not build the tools again.
TOOLS="${MOTIONLAB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/motionlab}"
PATH="$PWD/node_modules/.bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"

# Progress goes to stderr, because `npm pack` runs the build and its callers read stdout.
say() { printf '==> %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }
fail() {
  printf 'build.sh: %s\n' "$*" >&2
  exit 1
}

need_rust() {
  has cargo || fail "Rust is not installed. Get it from https://rustup.rs"
  [ "$(rustc --version | cut -d. -f2)" -ge "$RUST_MINOR" ] ||
    fail "Rust 1.$RUST_MINOR or later is needed. Run: rustup update stable"
}

need_rust_components() {
  need_rust
  if ! cargo fmt --version >/dev/null 2>&1 || ! cargo clippy --version >/dev/null 2>&1; then
    say "Installing rustfmt and clippy"
    rustup component add rustfmt clippy || fail "Run: rustup component add rustfmt clippy"
  fi
}

# Installs the packages of a folder, unless they are those of its lock file already.
need_npm_packages() {
  { has node && has npm; } || fail "Node is not installed. Get it from https://nodejs.org"
  [ "$(node -p 'parseInt(process.versions.node)')" -ge 20 ] || fail "Node 20 or later is needed."
  if ! cmp -s "$1/package-lock.json" "$1/node_modules/.installed-lock"; then
    say "Installing npm packages"
    # The flags undo what an outer npm command, such as `npm pack --dry-run`, passes down.
    (cd "$1" && npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund \
      --dry-run=false --global=false --json=false >&2) || fail "npm could not install. In $PWD/$1, run: npm ci"
    cp "$1/package-lock.json" "$1/node_modules/.installed-lock"
  fi
}

# Puts a program on PATH, built once for each version: need_cargo_tool PROGRAM VERSION WORDS-FOR-CARGO-INSTALL...
need_cargo_tool() {
  local root="$TOOLS/$1-$2"
  PATH="$root/bin:$PATH"
  [ ! -x "$root/bin/$1" ] || return 0
  say "Installing $1 in $TOOLS (once; a minute or two)"
  # A debug build is fast enough to run, and takes a quarter of the time to make.
  # It is made away from the checkout, whose Cargo settings are not meant for it.
  mkdir -p "$TOOLS"
  (cd "$TOOLS" && CARGO_PROFILE_DEV_DEBUG=false \
    cargo install "${@:3}" --debug --force --root "$root" --target-dir "$TOOLS/target") ||
    fail "$1 could not be built. Run: cargo install ${*:3}"
  hash -r
}

need_wasm_tools() {
  need_rust
  need_npm_packages .
  if [ ! -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ]; then
    say "Installing Rust's WebAssembly target"
    rustup target add wasm32-unknown-unknown ||
      fail "Run: rustup target add wasm32-unknown-unknown (or install that target with what installed Rust)"
  fi
  need_cargo_tool motionlab-bindgen "$(cat scripts/bindgen/Cargo.lock scripts/bindgen/main.rs | cksum | cut -d' ' -f1)" \
    --path "$PWD/scripts/bindgen" --locked
}

need_cargo_fuzz() {
  need_rust
  need_cargo_tool cargo-fuzz 0.13.2 cargo-fuzz --version 0.13.2 --locked
}

has_browser() { node tests/support/find-browser.mjs "$1" >/dev/null; }

# Installs packages with apt, where that needs no password.
try_apt_install() {
  has apt-get || return 0
  local install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends $*"
  if [ "$(id -u)" = 0 ]; then sh -c "$install"; else sudo -n sh -c "$install"; fi || true
}

# Ubuntu's browsers are snaps, so it is left out.
try_debian_install() {
  if grep -qs '^ID=debian' /etc/os-release; then try_apt_install "$@"; fi
}

need_chromium() {
  has_browser chromium && return
  [ -z "${CHROMIUM:-}" ] || fail "CHROMIUM is set to '$CHROMIUM', which does not run."
  say "Installing Chromium for the browser tests"
  try_debian_install chromium fonts-dejavu-core
  has_browser chromium || playwright-core install chromium || true
  has_browser chromium || fail "No Chromium could be installed. Run one of these, or set CHROMIUM to a browser's path:
  sudo apt-get install chromium                          (Debian)
  sudo dnf install chromium                              (Fedora)
  npx playwright-core install --with-deps chromium       (Ubuntu, macOS)"
}

need_firefox() {
  has_browser firefox && return
  [ -z "${FIREFOX:-}" ] || fail "FIREFOX is set to '$FIREFOX', which does not run."
  say "Installing Firefox for the browser tests"
  try_debian_install firefox-esr
  has_browser firefox || { has brew && brew install --cask firefox; } || true
  has_browser firefox || fail "No Firefox could be installed. Run one of these, or set FIREFOX to a browser's path:
  sudo apt-get install firefox-esr     (Debian)
  sudo snap install firefox            (Ubuntu)
  sudo dnf install firefox             (Fedora)
  brew install --cask firefox          (macOS)"
}

# Firefox draws WebGL with Mesa, on a display.
need_display() {
  [ "$(uname)" = Linux ] && [ -z "${DISPLAY:-}" ] || return 0
  has Xvfb && return
  say "Installing Xvfb and Mesa for WebGL in Firefox"
  try_apt_install xvfb libegl1 libgl1 libgl1-mesa-dri libpci3
  has Xvfb || fail "Firefox needs a display for WebGL. Run: sudo apt-get install xvfb libegl1 libgl1-mesa-dri (or dnf install xorg-x11-server-Xvfb)"
}
