package org.springframework.boot.loader.classpath;

/** A name that a root holds. */
final class Resource {
  final Root root;
  final String name;

  /** The entry in the root's jar; -1 for a directory root, or for the root itself. */
  final int entry;

  Resource(Root root, String name, int entry) {
    this.root = root;
    this.name = name;
    this.entry = entry;
  }
}
