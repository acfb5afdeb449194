package probe;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.jar.JarFile;

/** Extends the JVM's own class paths while the application runs. */
public final class Agent {
  private static Instrumentation instrumentation;

  private Agent() {}

  public static void premain(String options, Instrumentation given) {
    instrumentation = given;
  }

  public static void append(boolean bootstrap, String path) throws IOException {
    try (JarFile jar = new JarFile(path)) {
      if (bootstrap) {
        instrumentation.appendToBootstrapClassLoaderSearch(jar);
      } else {
        instrumentation.appendToSystemClassLoaderSearch(jar);
      }
    }
  }
}
