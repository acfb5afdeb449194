package org.springframework.boot.loader.launch;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;

/** Loads an archive's launcher although another one precedes it on the JVM's class path. */
final class HiddenLauncher extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private HiddenLauncher(URL archive, ClassLoader parent) {
    super(new URL[] {archive}, parent);
  }

  /** Returns the general type, so that verifying a caller does not load this class. */
  static ClassLoader of(File archive, ClassLoader parent) throws IOException {
    return new HiddenLauncher(archive.toURI().toURL(), parent);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("org.springframework.boot.loader.")) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> type = findLoadedClass(name);
      return type != null ? type : findClass(name);
    }
  }

  /** The archive's own {@code loader.properties} must win over the program's. */
  @Override
  public URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : super.getResource(name);
  }
}
