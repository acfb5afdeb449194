package probe;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Loads each of many classes from several threads at once: virtual ones, if the JVM has them. */
public final class Crowd {
  private Crowd() {}

  public static void main(String[] args) throws Exception {
    List<Callable<Class<?>>> tasks = new ArrayList<>();
    for (int number = 0; number < Integer.parseInt(args[0]); number++) {
      for (int way = 0; way < 4; way++) {
        String name = "crowd.p" + number / 10 + ".C" + number;
        boolean throughJvm = way % 2 == 0;
        boolean interrupted = way / 2 == 0;
        tasks.add(() -> load(name, throughJvm, interrupted));
      }
    }
    Set<Class<?>> classes = new HashSet<>();
    // The limit turns a hang into a failure.
    for (Future<Class<?>> task : threads().invokeAll(tasks, 40, TimeUnit.SECONDS)) {
      classes.add(task.get());
    }
    System.out.println(classes.size() + " classes");
  }

  /** A virtual thread that loads through the JVM is pinned to its carrier. */
  private static Class<?> load(String name, boolean throughJvm, boolean interrupted)
      throws Exception {
    ClassLoader loader = Crowd.class.getClassLoader();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    Class<?> type = throughJvm ? Class.forName(name) : loader.loadClass(name);
    String text = Report.content(loader.getResource("same.txt").openStream());
    if (!Report.mark(type).equals(name)
        || !text.equals("app")
        || Thread.interrupted() != interrupted) {
      throw new IllegalStateException("wrong content or a lost interrupt for " + name);
    }
    return type;
  }

  private static ExecutorService threads() throws ReflectiveOperationException {
    try {
      return (ExecutorService)
          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    } catch (NoSuchMethodException beforeJava21) {
      return Executors.newFixedThreadPool(
          32,
          task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            return thread;
          });
    }
  }
}
