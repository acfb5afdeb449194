package org.springframework.boot.loader.launch;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.springframework.boot.loader.net.UrlText;

/**
 * Works out which archive an agent call is for, which the JVM does not say. An archive is a file or
 * an exploded one, for which the JVM is given a jar that only refers to it.
 */
final class AgentArchives {
  private static final String FOLDER = "org/springframework/boot/loader/";
  private static final String AGENT_LAUNCHER = FOLDER + "launch/AgentLauncher.class";
  private static final String OPTION = "-javaagent:";
  private static final ClassLoader SYSTEM = AgentArchives.class.getClassLoader();
  private static final Map<File, ClassLoader> LAUNCHERS = new HashMap<>();

  /** The archives that were on the class path at the last attach. */
  private static final Set<File> SEEN = new HashSet<>();

  private static int premainCalls;

  private AgentArchives() {}

  /** The loader of the launcher classes in the agent's own archive. */
  static synchronized ClassLoader launcherFor(String attribute) throws IOException {
    File archive = find(attribute);
    ClassLoader launcher = LAUNCHERS.get(archive);
    if (launcher == null) {
      // Every launcher, for any Boot version, has one of these two.
      boolean comesFirst =
          archive.equals(firstWith("JarLauncher.class"))
              && archive.equals(firstWith("launch/JarLauncher.class"));
      launcher = comesFirst ? SYSTEM : HiddenLauncher.of(archive, SYSTEM);
      LAUNCHERS.put(archive, launcher);
    }
    return launcher;
  }

  private static File find(String attribute) throws IOException {
    List<File> candidates = new ArrayList<>();
    for (URL url : Collections.list(SYSTEM.getResources(AGENT_LAUNCHER))) {
      File archive = rootOf(url, AGENT_LAUNCHER);
      if (archive != null
          && !candidates.contains(archive)
          && attributes(archive).getValue(attribute) != null) {
        candidates.add(archive);
      }
    }
    if (candidates.isEmpty()) {
      throw new IOException("No archive on the class path has " + attribute + " in its manifest");
    }
    return attribute.equals(AgentLauncher.PREMAIN) ? started(candidates) : attached(candidates);
  }

  /** The JVM starts agents in the order of their options. */
  private static File started(List<File> candidates) throws IOException {
    int call = premainCalls++;
    if (candidates.size() > 1) {
      for (File jar : agentOptions()) {
        File archive = archiveOf(jar, candidates);
        if (archive != null && call-- == 0) {
          return archive;
        }
      }
    }
    // The JVM has just appended the agent's jar to the class path.
    return candidates.get(candidates.size() - 1);
  }

  /** The JVM appends an attached jar to the class path, unless it is there already. */
  private static File attached(List<File> candidates) throws IOException {
    List<File> arrived = new ArrayList<>(candidates);
    arrived.removeAll(SEEN);
    SEEN.addAll(candidates);
    if (candidates.size() == 1) {
      return candidates.get(0);
    }
    List<File> present = agentOptions();
    for (String item : System.getProperty("java.class.path", "").split(File.pathSeparator)) {
      present.add(new File(item).getCanonicalFile());
    }
    for (File item : present) {
      arrived.remove(item);
      arrived.removeAll(referredBy(item));
    }
    if (arrived.size() != 1) {
      throw new IOException(
          "The JVM does not say which of the agents "
              + candidates
              + " was attached; attach a copy of it under a new file name");
    }
    return arrived.get(0);
  }

  private static List<File> agentOptions() throws IOException {
    List<File> jars = new ArrayList<>();
    for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (option.startsWith(OPTION)) {
        jars.add(new File(option.substring(OPTION.length()).split("=", 2)[0]).getCanonicalFile());
      }
    }
    return jars;
  }

  /** The candidate that an agent's jar is or refers to, or null. */
  private static File archiveOf(File jar, List<File> candidates) throws IOException {
    if (candidates.contains(jar)) {
      return jar;
    }
    List<File> referred = referredBy(jar);
    referred.retainAll(candidates);
    return referred.isEmpty() ? null : referred.get(0);
  }

  /** What a jar's {@code Class-Path} names. */
  private static List<File> referredBy(File jar) throws IOException {
    List<File> files = new ArrayList<>();
    String references = jar.isFile() ? attributes(jar).getValue("Class-Path") : null;
    for (File file : UrlText.classPathOf(jar, references)) {
      files.add(file.getCanonicalFile());
    }
    return files;
  }

  /** The manifest's main section, which may be empty. */
  private static Attributes attributes(File archive) throws IOException {
    File exploded = new File(archive, JarFile.MANIFEST_NAME);
    Manifest manifest = null;
    if (exploded.isFile()) {
      try (InputStream in = new FileInputStream(exploded)) {
        manifest = new Manifest(in);
      }
    } else if (archive.isFile()) {
      try (JarFile jar = new JarFile(archive, false)) {
        manifest = jar.getManifest();
      }
    }
    return manifest == null ? new Attributes() : manifest.getMainAttributes();
  }

  private static File firstWith(String launcherClass) throws IOException {
    return rootOf(SYSTEM.getResource(FOLDER + launcherClass), FOLDER + launcherClass);
  }

  /** The jar or directory that holds a resource; null if it is neither. */
  private static File rootOf(URL resource, String name) throws IOException {
    String url = resource.toString();
    String root = url.substring(0, url.length() - name.length());
    if (root.startsWith("jar:file:") && root.endsWith("!/")) {
      root = root.substring("jar:".length(), root.length() - 2);
    }
    return root.startsWith("file:")
        ? UrlText.toFile(root.substring("file:".length())).getCanonicalFile()
        : null;
  }
}
