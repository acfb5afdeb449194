package org.springframework.boot.loader;

/** The entry point of an executable war, by its name up to Spring Boot 3.1. */
public class WarLauncher {
  public static void main(String[] args) throws Throwable {
    org.springframework.boot.loader.launch.WarLauncher.main(args);
  }
}
