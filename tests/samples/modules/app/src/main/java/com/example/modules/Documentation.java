package com.example.modules;

/** A second main class, which the build runs and which must not become the start class. */
public final class Documentation {
  private Documentation() {}

  public static void main(String[] args) {
    System.out.println("Documented: " + Greeting.text());
  }
}
