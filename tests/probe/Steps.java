package probe;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;

/** Takes each {@code VERB:OPERAND} argument in turn, and prints a line for those that look. */
public final class Steps {
  private static final Path ARCHIVE = Paths.get("app.jar");

  private Steps() {}

  public static void main(String[] steps) throws Exception {
    for (String step : steps) {
      String[] parts = step.split(":", 2);
      Object result = take(parts[0], parts[1], Steps.class.getClassLoader());
      if (result instanceof String) {
        Report.print((String) result);
      }
    }
  }

  private static Object take(String verb, String operand, ClassLoader loader) throws Exception {
    switch (verb) {
      case "class":
        return Report.mark(loader.loadClass(operand));
      case "source":
        return loader.loadClass(operand).getProtectionDomain().getCodeSource().getLocation() + "";
      case "parent-sees":
        return String.valueOf(loader.getParent().getResource(operand) != null);
      case "from-jdk":
        return String.valueOf(!Cloneable.class.isAssignableFrom(loader.loadClass(operand)));
      case "stream":
        return Report.content(loader.getResourceAsStream(operand));
      case "url":
        return Report.content(loader.getResource(operand).openStream());
      case "overwrite":
        return Files.write(ARCHIVE, Files.readAllBytes(Paths.get(operand)));
      case "rename":
        return Files.move(Paths.get(operand), ARCHIVE, StandardCopyOption.ATOMIC_MOVE);
      case "append-system":
      case "append-bootstrap":
        return ClassLoader.getSystemClassLoader()
            .loadClass("probe.Agent")
            .getMethod("append", boolean.class, String.class)
            .invoke(null, verb.endsWith("bootstrap"), operand);
      case "throw":
        throw new IllegalStateException(operand);
      default:
        throw new IllegalArgumentException(verb);
    }
  }
}
