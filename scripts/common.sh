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
