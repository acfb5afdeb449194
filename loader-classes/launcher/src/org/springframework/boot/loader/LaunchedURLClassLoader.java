package org.springframework.boot.loader;

import org.springframework.boot.loader.classpath.ClassPath;
import org.springframework.boot.loader.classpath.IndexedClassLoader;

/** The application's class loader, by the name that agents know up to Spring Boot 3.1. */
public class LaunchedURLClassLoader extends IndexedClassLoader {
  static {
    registerAsParallelCapable();
  }

  private LaunchedURLClassLoader(ClassPath classPath, ClassLoader parent, boolean parentFirst) {
    super(classPath, parent, parentFirst);
  }

  /** Returns the general type, so that verifying a caller does not load this class. */
  public static ClassLoader create(ClassPath classPath, ClassLoader parent, boolean parentFirst) {
    return new LaunchedURLClassLoader(classPath, parent, parentFirst);
  }
}
