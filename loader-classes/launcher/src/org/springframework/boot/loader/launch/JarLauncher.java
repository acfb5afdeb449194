package org.springframework.boot.loader.launch;

import java.io.IOException;

/** The entry point of an executable jar. */
public class JarLauncher {
  private static ClassLoader loader;

  public static void main(String[] args) throws Throwable {
    Launcher.launch(loader(), args);
  }

  /** Made once: an agent may ask before main does. */
  static synchronized ClassLoader loader() throws IOException {
    if (loader == null) {
      loader = Launcher.newLoader(Launcher.ownArchive().classPath("BOOT-INF/", "lib/"));
    }
    return loader;
  }
}
