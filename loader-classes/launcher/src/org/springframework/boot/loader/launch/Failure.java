package org.springframework.boot.loader.launch;

/** Ends a start that cannot go on, with one line in place of a stack trace. */
final class Failure {
  private Failure() {}

  /** Never returns; the result lets a caller write {@code throw}. */
  static Error exit(String message) {
    System.err.println("Error: " + message.replace('\n', ' ').replace('\r', ' '));
    System.exit(1);
    return new Error(message);
  }
}
