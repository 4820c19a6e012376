# shellcheck shell=bash
# Installs WebKit, the engine of Safari, for the browser tests. It uses the functions of tools.sh.

# WebKit's driver is packaged only for Linux, so a machine without it skips those tests and still passes.
want_webkit() {
  has WebKitWebDriver && return
  if has apt-get; then
    say "Installing WebKit for the browser tests"
    try_apt_install webkit2gtk-driver
  fi
  has WebKitWebDriver ||
    say "Skipping the tests in WebKit: WebKitWebDriver is not installed. On Debian or Ubuntu, run: sudo apt-get install webkit2gtk-driver"
}
