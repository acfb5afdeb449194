package org.springframework.boot.loader.launch;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.springframework.boot.loader.net.UrlText;

/** Works out which archive an agent call is for, which the JVM does not say. */
final class AgentArchives {
  private static final String FOLDER = "org/springframework/boot/loader/";
  private static final String OPTION = "-javaagent:";
  private static final ClassLoader SYSTEM = AgentArchives.class.getClassLoader();
  private static final Map<File, ClassLoader> LAUNCHERS = new HashMap<>();

  private static int premainCalls;

  private AgentArchives() {}

  /** The loader of the launcher classes in the agent's own archive. */
  static synchronized ClassLoader launcherFor(String attribute) throws IOException {
    File archive = find(attribute);
    ClassLoader launcher = LAUNCHERS.get(archive);
    if (launcher == null) {
      // Every launcher, of either generation, has one of these two.
      boolean comesFirst =
          archive.equals(jarOf(SYSTEM.getResource(FOLDER + "JarLauncher.class")))
              && archive.equals(jarOf(SYSTEM.getResource(FOLDER + "launch/JarLauncher.class")));
      launcher = comesFirst ? SYSTEM : HiddenLauncher.of(archive, SYSTEM);
      LAUNCHERS.put(archive, launcher);
    }
    return launcher;
  }

  private static File find(String attribute) throws IOException {
    List<File> candidates = new ArrayList<>();
    for (URL url : Collections.list(SYSTEM.getResources(FOLDER + "launch/AgentLauncher.class"))) {
      File jar = jarOf(url);
      if (jar != null && !candidates.contains(jar) && declares(jar, attribute)) {
        candidates.add(jar);
      }
    }
    if (candidates.isEmpty()) {
      throw new IOException("No archive on the class path has " + attribute + " in its manifest");
    }
    int call = attribute.equals(AgentLauncher.PREMAIN) ? premainCalls++ : -1;
    if (call >= 0 && candidates.size() > 1) {
      // The JVM starts agents in the order of their options.
      for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
        if (option.startsWith(OPTION)) {
          File jar =
              new File(option.substring(OPTION.length()).split("=", 2)[0]).getCanonicalFile();
          if (candidates.contains(jar) && call-- == 0) {
            return jar;
          }
        }
      }
    }
    // The JVM has just appended the agent's jar to the class path.
    return candidates.get(candidates.size() - 1);
  }

  private static boolean declares(File archive, String attribute) throws IOException {
    try (JarFile jar = new JarFile(archive, false)) {
      Manifest manifest = jar.getManifest();
      return manifest != null && manifest.getMainAttributes().getValue(attribute) != null;
    }
  }

  /** Null for a resource in a directory. */
  private static File jarOf(URL resource) throws IOException {
    String url = resource.toString();
    return url.startsWith("jar:file:")
        ? UrlText.toFile(url.substring("jar:file:".length(), url.lastIndexOf("!/")))
            .getCanonicalFile()
        : null;
  }
}
