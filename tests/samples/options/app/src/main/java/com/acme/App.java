package com.acme;

public class App {
  public static void main(String[] args) {
    System.out.println("hello");
  }
}
