#!/bin/sh
# Starts the application from its cache. Written by `bootpack train`.
# JAVA_OPTS holds options for the JVM; arguments go to the application.

folder=$(dirname -- "$(readlink -f -- "$0")")

# Only the Java that made the cache can use it. Any other starts without it.
java=~java~
leniency=
if [ ! -x "$java" ]; then
  java="${JAVA_HOME:+$JAVA_HOME/bin/}java"
  leniency=-XX:+IgnoreUnrecognizedVMOptions
fi

# Some JVMs would run a replaced jar's old classes. Training gave every jar the cache's time.
use_cache=~use_cache~
# shellcheck disable=SC2041,SC2043,SC3013 # There may be one jar; every sh in use has -nt and -ot.
for jar in ~jars~; do
  if [ "$folder/$jar" -nt "$folder/~cache~" ] || [ "$folder/$jar" -ot "$folder/~cache~" ]; then
    printf '%s\n' "Starting without the cache: $jar has changed since training, or was copied without its time" >&2
    use_cache=
    break
  fi
done

# The cache knows its jars by the names that they had in training.
~stable_path~

set -f
# shellcheck disable=SC2086 # The options are split into words on purpose.
exec "$java" $leniency ${use_cache:+"$use_cache"} ~arguments~ "$@"
