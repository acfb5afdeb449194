#!/bin/sh
# Rebuilds the prebuilt launcher classes from their sources.
# With --check, changes nothing and fails if the prebuilt classes differ.
set -eu

case "$#:${1-}" in
  0: | 1:--check) ;;
  *)
    echo "usage: $0 [--check]" >&2
    exit 2
    ;;
esac

# Another major version of javac writes other bytes for the same source.
javac=${JDK17_HOME:+$JDK17_HOME/bin/}javac
version=$("$javac" -version 2>&1 | grep '^javac ') || version="no javac"
case $version in
  "javac 17" | "javac 17."*) ;;
  *)
    echo "error: the launcher needs javac 17, but found $version; set JDK17_HOME to a JDK 17" >&2
    exit 2
    ;;
esac

launcher=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)/launcher
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/classes"
(cd "$launcher" && find src -name '*.java') | LC_ALL=C sort | while read -r source; do
  printf '"%s/%s"\n' "$launcher" "$source"
done >"$scratch/sources"
"$javac" --release 8 -encoding UTF-8 -Xlint:all,-options -Werror \
  -classpath "$scratch/classes" -d "$scratch/classes" "@$scratch/sources"

if [ "$#" -eq 0 ]; then
  rm -rf "$launcher/classes"
  mv "$scratch/classes" "$launcher/classes"
elif ! diff -rq "$scratch/classes" "$launcher/classes" >&2; then
  echo "error: the prebuilt launcher classes do not match their sources; run $0" >&2
  exit 1
fi
