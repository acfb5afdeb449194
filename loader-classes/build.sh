#!/bin/sh
# Rebuilds the prebuilt classes of the launcher and the wrapper from their sources.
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

cd -- "$(dirname -- "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for part in launcher wrapper; do
  mkdir "$scratch/$part"
  find "$part/src" -name '*.java' | LC_ALL=C sort >"$scratch/sources"
  "$javac" --release 8 -encoding UTF-8 -Xlint:all,-options -Werror \
    -classpath "$scratch/$part" -d "$scratch/$part" "@$scratch/sources"
  if [ "$#" -eq 0 ]; then
    rm -rf "$part/classes"
    mv "$scratch/$part" "$part/classes"
  elif ! diff -rq "$scratch/$part" "$part/classes" >&2; then
    echo "error: the prebuilt $part classes do not match their sources; run $0" >&2
    exit 1
  fi
done
