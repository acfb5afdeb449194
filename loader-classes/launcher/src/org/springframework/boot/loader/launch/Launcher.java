package org.springframework.boot.loader.launch;

import java.io.IOException;
import java.net.URL;
import org.springframework.boot.loader.LaunchedURLClassLoader;
import org.springframework.boot.loader.archive.Archive;
import org.springframework.boot.loader.classpath.ClassPath;
import org.springframework.boot.loader.net.UrlText;

/** What every entry point does: find the archive, make the class loader, start the application. */
final class Launcher {
  private static final String COMMON_POOL_FACTORY =
      "java.util.concurrent.ForkJoinPool.common.threadFactory";

  /** Set before any of the application's code runs. */
  static volatile ClassLoader applicationLoader;

  private Launcher() {}

  /** The jar or directory that the launcher itself was loaded from. */
  static Archive ownArchive() throws IOException {
    URL location = Launcher.class.getProtectionDomain().getCodeSource().getLocation();
    if (location == null || !location.getProtocol().equals("file")) {
      throw new IOException("The launcher must run from a file or a directory, not " + location);
    }
    return Archive.open(UrlText.toFile(location.toString().substring("file:".length())));
  }

  static void launch(Archive archive, ClassPath classPath, String[] args) throws Throwable {
    ClassLoader parent = Launcher.class.getClassLoader();
    ClassLoader loader =
        archive.isClassic()
            ? LaunchedURLClassLoader.create(classPath, parent)
            : LaunchedClassLoader.create(classPath, parent);
    Thread.currentThread().setContextClassLoader(loader);
    applicationLoader = loader;
    if (System.getProperty(COMMON_POOL_FACTORY) == null) {
      // By name, so that the class loads only if the pool is used.
      System.setProperty(
          COMMON_POOL_FACTORY, "org.springframework.boot.loader.launch.CommonPoolThreads");
    }

    String jarMode = System.getProperty("jarmode", "");
    if (!jarMode.isEmpty()) {
      JarModeRunner.run(loader, jarMode, args);
      return;
    }
    String startClass = archive.attribute("Start-Class");
    if (startClass == null) {
      throw new IllegalStateException("The manifest of " + archive.file + " has no Start-Class");
    }
    MainMethodRunner.run(loader, startClass, args);
  }
}
