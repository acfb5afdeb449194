package org.springframework.boot.loader.launch;

import org.springframework.boot.loader.archive.Archive;

/** The entry point of an executable jar. */
public class JarLauncher {
  public static void main(String[] args) throws Throwable {
    Archive archive = Launcher.ownArchive();
    Launcher.launch(archive, archive.classPath("BOOT-INF/", "lib/"), args);
  }
}
