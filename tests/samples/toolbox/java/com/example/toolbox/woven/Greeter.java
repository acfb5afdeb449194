package com.example.toolbox.woven;

public class Greeter {
  public String greet() {
    return "hello";
  }
}
