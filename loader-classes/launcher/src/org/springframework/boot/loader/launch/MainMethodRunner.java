package org.springframework.boot.loader.launch;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Calls the start class's main method on this thread, and lets its exception through as it is. */
final class MainMethodRunner {
  private MainMethodRunner() {}

  static void run(ClassLoader loader, String className, String[] args) throws Throwable {
    // As under java, the start class is initialised even if it inherits its main.
    Class<?> type = Class.forName(className, true, loader);
    Method main = publicMain(type);
    if (main == null || main.getReturnType() != void.class) {
      main = OtherMains.find(type);
    }
    try {
      Object instance = Modifier.isStatic(main.getModifiers()) ? null : OtherMains.construct(type);
      main.setAccessible(true);
      main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
    } catch (InvocationTargetException e) {
      throw e.getCause();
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
