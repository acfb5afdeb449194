package org.springframework.boot.loader.launch;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Calls the start class's main method on this thread, and lets its exception through as it is. */
final class MainMethodRunner {
  private MainMethodRunner() {}

  static void run(ClassLoader loader, String className, String[] args) throws Throwable {
    Class<?> type = Class.forName(className, false, loader);
    Method main = staticMain(type, String[].class);
    Object[] arguments = {args};
    if (main == null) {
      main = staticMain(type);
      arguments = new Object[0];
    }
    if (main == null) {
      throw new NoSuchMethodException(className + " declares no static main(String[]) or main()");
    }
    main.setAccessible(true);
    try {
      main.invoke(null, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static Method staticMain(Class<?> type, Class<?>... parameters) {
    try {
      Method main = type.getDeclaredMethod("main", parameters);
      return Modifier.isStatic(main.getModifiers()) ? main : null;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }
}
