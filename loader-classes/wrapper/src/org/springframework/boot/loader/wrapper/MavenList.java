package org.springframework.boot.loader.wrapper;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.Set;

/**
 * An argument of {@code exec:exec} that lists the project's libraries, which saves loading the
 * dependency plugin. Maven fills the fields; reflection keeps its API out of our build.
 */
public final class MavenList {
  private Object project;
  private Object session;
  private File file;

  /** Called by Maven. */
  public MavenList() {}

  /** Writes the list, and returns the option that names it. */
  String write() {
    try {
      Files.createDirectories(file.toPath().getParent());
      Files.write(file.toPath(), lines().getBytes(StandardCharsets.UTF_8));
    } catch (IOException | ReflectiveOperationException fault) {
      throw new IllegalStateException("Cannot write " + file + ": " + fault, fault);
    }
    return "--deps=" + file;
  }

  /** The form of {@code dependency:list}, with a mark for a sibling module. */
  private String lines() throws ReflectiveOperationException {
    Set<String> modules = new HashSet<>();
    for (Object module : (Iterable<?>) get(session, "getProjects")) {
      modules.add(join(module, "getGroupId", "getArtifactId", "getVersion"));
    }
    StringBuilder lines = new StringBuilder();
    for (Object artifact : (Iterable<?>) get(project, "getArtifacts")) {
      lines.append(join(artifact, "getGroupId", "getArtifactId", "getType"));
      if ((Boolean) get(artifact, "hasClassifier")) {
        lines.append(get(artifact, "getClassifier")).append(':');
      }
      lines.append(join(artifact, "getBaseVersion", "getScope")).append(get(artifact, "getFile"));
      if ((Boolean) get(artifact, "isOptional")) {
        lines.append(" (optional)");
      }
      if (modules.contains(join(artifact, "getGroupId", "getArtifactId", "getBaseVersion"))) {
        lines.append(" (module)");
      }
      lines.append('\n');
    }
    return lines.toString();
  }

  /** Each value, followed by a colon. */
  private static String join(Object owner, String... getters) throws ReflectiveOperationException {
    StringBuilder text = new StringBuilder();
    for (String getter : getters) {
      text.append(get(owner, getter)).append(':');
    }
    return text.toString();
  }

  private static Object get(Object owner, String getter) throws ReflectiveOperationException {
    return owner.getClass().getMethod(getter).invoke(owner);
  }
}
