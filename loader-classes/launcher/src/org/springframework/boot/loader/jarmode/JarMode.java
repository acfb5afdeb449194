package org.springframework.boot.loader.jarmode;

/** Something that runs in place of the application. Spring's tools jars implement this. */
public interface JarMode {
  boolean accepts(String mode);

  void run(String mode, String[] args);
}
