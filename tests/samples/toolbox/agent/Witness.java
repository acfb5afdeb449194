import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;

/** An agent that notes, in system properties, how each class reached its transformer. */
public class Witness implements ClassFileTransformer {
  public static void premain(String options, Instrumentation instrumentation) {
    instrumentation.addTransformer(new Witness());
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (name != null && (name.startsWith("com/example/") || name.startsWith("org/flywaydb/"))) {
      System.setProperty(
          "seen." + name,
          loader.getClass().getName()
              + " "
              + domain.getCodeSource().getLocation()
              + " "
              + bytes.length);
    }
    return null;
  }
}
