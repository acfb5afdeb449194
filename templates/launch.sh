#!/bin/sh
# This file is also a jar. JAVA_HOME chooses the Java, and JAVA_OPTS holds its options.
set -f
# shellcheck disable=SC2086 # JAVA_OPTS is split into words on purpose.
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" $JAVA_OPTS -jar "$0" "$@"
