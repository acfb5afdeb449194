#!/bin/sh
# Starts the application from its cache. Written by `bootpack train`.
# JAVA_OPTS holds options for the JVM; arguments go to the application.

# The cache names its jars relative to this folder.
cd -- "$(dirname -- "$(readlink -f -- "$0")")" || exit

# Only the Java that made the cache can use it. Any other starts without it.
java=JAVA_HERE
leniency=
if [ ! -x "$java" ]; then
  java="${JAVA_HOME:+$JAVA_HOME/bin/}java"
  leniency=-XX:+IgnoreUnrecognizedVMOptions
fi

set -f
# shellcheck disable=SC2086 # The options are split into words on purpose.
exec "$java" $leniency OPTIONS_HERE $JAVA_OPTS -jar JAR_HERE "$@"
