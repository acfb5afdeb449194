package org.springframework.boot.loader.launch;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Calls the start class's main method on this thread, and lets its exception through as it is. */
final class MainMethodRunner {
  private MainMethodRunner() {}

  static void run(ClassLoader loader, String className, String[] args) throws Throwable {
    Class<?> type = load(loader, className);
    Method main = publicMain(type);
    boolean isVoid = main != null && main.getReturnType() == void.class;
    try {
      if (!(isVoid && Modifier.isStatic(main.getModifiers())) && JavaFx.launch(type, args)) {
        return;
      }
      main = isVoid ? main : OtherMains.find(type);
      // As under java, the start class is initialised even if it inherits its main.
      Class.forName(className, true, loader);
      Object instance = Modifier.isStatic(main.getModifiers()) ? null : OtherMains.construct(type);
      main.setAccessible(true);
      main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static Class<?> load(ClassLoader loader, String className) {
    try {
      return Class.forName(className, false, loader);
    } catch (ClassNotFoundException e) {
      throw Failure.exit(
          "The start class "
              + className
              + " is not on the class path; check Start-Class, or loader.main and loader.path");
    } catch (NoClassDefFoundError e) {
      JavaFx.exitIfAbsent(className, e);
      throw e;
    }
  }

  /** Looks at public methods only, so the others may name classes that are absent. */
  private static Method publicMain(Class<?> type) {
    try {
      return type.getMethod("main", String[].class);
    } catch (NoSuchMethodException e) {
      return null;
    }
  }
}
