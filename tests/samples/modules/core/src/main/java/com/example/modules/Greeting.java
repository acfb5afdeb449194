package com.example.modules;

final class Greeting {
  private Greeting() {}

  static String text() {
    return "Hello from core";
  }
}
