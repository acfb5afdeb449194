package org.springframework.boot.loader.launch;

import org.springframework.boot.loader.classpath.ClassPath;
import org.springframework.boot.loader.classpath.IndexedClassLoader;

/** The application's class loader, by the name that agents know from Spring Boot 3.2 on. */
public class LaunchedClassLoader extends IndexedClassLoader {
  static {
    registerAsParallelCapable();
  }

  private LaunchedClassLoader(ClassPath classPath, ClassLoader parent, boolean parentFirst) {
    super(classPath, parent, parentFirst);
  }

  /** Returns the general type, so that verifying a caller does not load this class. */
  static ClassLoader create(ClassPath classPath, ClassLoader parent, boolean parentFirst) {
    return new LaunchedClassLoader(classPath, parent, parentFirst);
  }
}
