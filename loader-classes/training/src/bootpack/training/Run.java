package bootpack.training;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.Properties;

/** What bootpack has told this run, and the answers that it gets. */
final class Run {
  /** Names the file of instructions. The answers are files beside it. */
  static final String PROPERTY = "bootpack.training";

  private static final Path FILE = Paths.get(System.getProperty(PROPERTY));
  private static final Properties INSTRUCTIONS = new Properties();

  static {
    try (InputStream in = Files.newInputStream(FILE)) {
      INSTRUCTIONS.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Run() {}

  static boolean isSandboxed() {
    return INSTRUCTIONS.containsKey("sandboxed");
  }

  static boolean warmsUp() {
    return INSTRUCTIONS.containsKey("warm-up");
  }

  /** The value that the user gave a property for this run, or null. */
  static String given(String key) {
    return INSTRUCTIONS.getProperty("given." + key);
  }

  /** The answer appears whole. */
  static synchronized void answer(String name, String text) {
    try {
      Path part = Files.write(FILE.resolveSibling("part"), text.getBytes(StandardCharsets.UTF_8));
      Files.move(part, FILE.resolveSibling(name), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
