package org.springframework.boot.loader;

/** The entry point that reads {@code loader.*} settings, by its name up to Spring Boot 3.1. */
public class PropertiesLauncher {
  public static void main(String[] args) throws Throwable {
    org.springframework.boot.loader.launch.PropertiesLauncher.main(args);
  }
}
