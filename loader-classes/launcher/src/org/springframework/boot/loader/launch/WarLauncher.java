package org.springframework.boot.loader.launch;

import org.springframework.boot.loader.archive.Archive;

/** The entry point of an executable war. */
public class WarLauncher {
  public static void main(String[] args) throws Throwable {
    Archive archive = Launcher.ownArchive();
    Launcher.launch(archive, archive.classPath("WEB-INF/", "lib/", "lib-provided/"), args);
  }
}
