package org.springframework.boot.loader.launch;

import java.io.IOException;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringTokenizer;
import org.springframework.boot.loader.archive.Archive;
import org.springframework.boot.loader.archive.LoaderPath;
import org.springframework.boot.loader.archive.SharedPath;
import org.springframework.boot.loader.classpath.ClassPath;

/** The entry point that takes its class path and start class from {@code loader.*} settings. */
public class PropertiesLauncher {
  private static LoaderSettings settings;
  private static ClassLoader loader;

  public static void main(String[] args) throws Throwable {
    String startClass;
    List<String> arguments = new ArrayList<>();
    try {
      loader();
      startClass = settings.get("loader.main");
      String first = settings.get("loader.args");
      for (StringTokenizer words = new StringTokenizer(first != null ? first : "");
          words.hasMoreTokens(); ) {
        arguments.add(words.nextToken());
      }
      settings.trace("start class " + startClass);
    } catch (IOException e) {
      throw Failure.exit(String.valueOf(e.getMessage()));
    }
    Collections.addAll(arguments, args);
    Launcher.launch(
        loader, startClass == null ? null : startClass.trim(), arguments.toArray(new String[0]));
  }

  /** Made once: an agent may ask before main does. */
  static synchronized ClassLoader loader() throws IOException {
    if (loader == null) {
      Archive archive = Launcher.ownArchive();
      settings = new LoaderSettings(archive);
      ClassLoader parent = Launcher.class.getClassLoader();
      String shared = settings.get("loader.shared");
      if (shared != null) {
        parent = SharedClassLoader.create(SharedPath.open(settings.home, shared), parent);
        trace("shared", parent);
      }
      ClassPath classPath = LoaderPath.open(archive, settings.home, settings.get("loader.path"));
      ClassLoader normal = Launcher.newLoader(classPath, parent, delegates());
      trace("class path", normal);
      String wrapper = settings.get("loader.classLoader");
      loader = wrapper == null ? normal : CustomLoader.around(normal, wrapper.trim());
    }
    return loader;
  }

  private static boolean delegates() throws IOException {
    String value = settings.get("loader.delegate");
    if (value == null || value.trim().equalsIgnoreCase("true")) {
      return true;
    }
    if (value.trim().equalsIgnoreCase("false")) {
      return false;
    }
    throw new IOException("loader.delegate must be true or false, not '" + value + "'");
  }

  private static void trace(String role, ClassLoader traced) throws IOException {
    if (settings.isTracing()) {
      settings.trace(role + " " + Arrays.toString(((URLClassLoader) traced).getURLs()));
    }
  }
}
