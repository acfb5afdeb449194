package org.springframework.boot.loader;

/** The entry point of an executable jar, by its name up to Spring Boot 3.1. */
public class JarLauncher {
  public static void main(String[] args) throws Throwable {
    org.springframework.boot.loader.launch.JarLauncher.main(args);
  }
}
