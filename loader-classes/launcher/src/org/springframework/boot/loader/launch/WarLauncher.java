package org.springframework.boot.loader.launch;

import java.io.IOException;

/** The entry point of an executable war. */
public class WarLauncher {
  private static ClassLoader loader;

  public static void main(String[] args) throws Throwable {
    Launcher.launch(loader(), args);
  }

  /** Made once: an agent may ask before main does. */
  static synchronized ClassLoader loader() throws IOException {
    if (loader == null) {
      loader =
          Launcher.newLoader(Launcher.ownArchive().classPath("WEB-INF/", "lib/", "lib-provided/"));
    }
    return loader;
  }
}
