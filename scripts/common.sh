# shellcheck shell=bash
# Sourced by the other scripts. Moves to the root of the checkout.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools="${XDG_CACHE_HOME:-$HOME/.cache}/bootpack-dev"
java_formatter_version=1.28.0
java_formatter="$tools/google-java-format-$java_formatter_version-all-deps.jar"

step() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\nhint: %s\n' "$1" "$2" >&2
  exit 2
}

# Takes COMMAND=PACKAGE pairs. An absolute file pattern stands for a package that has no command.
install_commands() {
  local pair missing=() sudo=()
  for pair in "$@"; do
    { type -P "${pair%=*}" || { [[ $pair == /* ]] && compgen -G "${pair%=*}"; }; } >/dev/null ||
      missing+=("${pair#*=}")
  done
  ((${#missing[@]})) || return 0

  type -P apt-get >/dev/null ||
    fail "Missing: ${missing[*]}" "Install them with your package manager and run this again"
  if ((EUID != 0)); then
    type -P sudo >/dev/null ||
      fail "Missing: ${missing[*]}" "As root, run: apt-get install ${missing[*]}"
    sudo=(sudo)
  fi
  step "Installing ${missing[*]}"
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}

install_rust_target() {
  [[ -d $(rustc --print target-libdir --target "$1") ]] && return
  type -P rustup >/dev/null || fail "Missing: Rust for $1" "Install Rust from https://rustup.rs"
  rustup target add "$1" >&2
}

# Exports the JDK homes that scripts/setup recorded, one unquoted NAME=VALUE a line.
load_jdks() {
  local line
  while IFS= read -r line; do export "${line?}"; done <"$tools/env"
}

maven() { JAVA_HOME="$JDK17_HOME" mvn --batch-mode --quiet -Dstyle.color=never "$@"; }

compile_example() {
  maven --file example/pom.xml compile dependency:build-classpath \
    -DincludeScope=runtime -Dmdep.outputFile=target/classpath.txt
}

# Runs the given command on every file of the project that matches a pattern.
on_files() {
  local pattern=$1
  shift
  find . \( -name target -o -name .git \) -prune -o -type f -name "$pattern" -exec "$@" {} +
}

format_java() { on_files '*.java' "$JDK17_HOME/bin/java" -jar "$java_formatter" "$@"; }
