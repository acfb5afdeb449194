package org.springframework.boot.loader.launch;

import org.springframework.boot.loader.classpath.ClassPath;
import org.springframework.boot.loader.classpath.IndexedClassLoader;

/**
 * Loads {@code loader.shared}. It is the application's parent, so it cannot see the application.
 */
final class SharedClassLoader extends IndexedClassLoader {
  static {
    registerAsParallelCapable();
  }

  private SharedClassLoader(ClassPath classPath, ClassLoader parent) {
    super(classPath, parent, true);
  }

  /** Returns the general type, so that verifying a caller does not load this class. */
  static ClassLoader create(ClassPath classPath, ClassLoader parent) {
    return new SharedClassLoader(classPath, parent);
  }
}
