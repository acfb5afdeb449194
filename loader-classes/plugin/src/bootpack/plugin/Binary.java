package bootpack.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.springframework.boot.loader.wrapper.Bootpack;

/** The bootpack binary of the plugin's own version. */
public final class Binary {
  private static final String LOCAL = "-local";
  private static final String PLUGIN_VERSION = pluginVersion();

  public static final String GROUP = "bootpack";
  public static final String ARTIFACT = "bootpack";
  public static final String EXTENSION = "exe";
  public static final String VERSION = PLUGIN_VERSION.replace(LOCAL, "");

  private final File program;

  private Binary(File program) {
    this.program = program;
  }

  /** Fetches the binary's artifact from the build's repositories. */
  public interface Repository {
    File resolve(String classifier) throws IOException;
  }

  /** Whether {@link #find} would ask the repository. A plugin that lies in a project has none. */
  public static boolean isFetched(String property) {
    return Bootpack.chosen(property) == null && !PLUGIN_VERSION.endsWith(LOCAL);
  }

  /** {@code property} is the value of {@code bootpack.binary}, if any. */
  public static Binary find(String property, Repository repository) throws IOException {
    if (!isFetched(property)) {
      return new Binary(Bootpack.findBinary(property));
    }
    File fetched = repository.resolve(classifier());
    if (!fetched.canExecute() && !fetched.setExecutable(true, false)) {
      throw new IOException(
          "Cannot make `" + fetched + "` executable. Do that, or name a copy with bootpack.binary");
    }
    return new Binary(fetched);
  }

  /** As os-maven-plugin names this platform. */
  public static String classifier() {
    String os = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
    String arch = System.getProperty("os.arch");
    return os.replace("mac", "osx")
        + "-"
        + arch.replace("amd64", "x86_64").replace("aarch64", "aarch_64");
  }

  /**
   * Runs a command, and passes on each line that it prints.
   *
   * @throws IOException with the whole output, if the command fails or has a finding
   */
  public void run(File folder, List<String> arguments, Consumer<String> log) throws IOException {
    // Before any `--`, after which the arguments are the application's.
    List<String> pinned =
        Lists.join(arguments, Collections.singletonList("--required-version=" + VERSION));
    List<String> output = new ArrayList<>();
    if (execute(folder, pinned, output) == 0) {
      output.forEach(log);
      return;
    }
    // Another version may not even know the options.
    List<String> version = new ArrayList<>();
    execute(folder, Collections.singletonList("--version"), version);
    if (!version.contains("bootpack " + VERSION)) {
      throw new IOException(
          String.format(
              "The plugin needs bootpack %s, but `%s` is %s. Install that version, or change the"
                  + " plugin's, as with `bootpack init`",
              VERSION, program, String.join(" ", version)));
    }
    throw new IOException(String.join(System.lineSeparator(), output));
  }

  private int execute(File folder, List<String> arguments, List<String> output) throws IOException {
    List<String> command = new ArrayList<>(arguments);
    command.add(0, program.getAbsolutePath());
    Process process =
        new ProcessBuilder(command).directory(folder).redirectErrorStream(true).start();
    // Reading cannot be interrupted, and a cancelled build must not leave the binary running.
    Thread reader = new Thread(() -> output.addAll(lines(process.getInputStream())));
    try {
      process.getOutputStream().close();
      reader.start();
      reader.join();
      return process.waitFor();
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("bootpack was interrupted");
    } finally {
      process.destroy();
    }
  }

  private static String pluginVersion() {
    return lines(Binary.class.getResourceAsStream("version.txt")).get(0);
  }

  private static List<String> lines(InputStream stream) {
    List<String> lines = new ArrayList<>();
    try (BufferedReader reader = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
      reader.lines().forEach(lines::add);
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    return lines;
  }
}
