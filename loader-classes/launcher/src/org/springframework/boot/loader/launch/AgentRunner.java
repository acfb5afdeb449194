package org.springframework.boot.loader.launch;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Calls the application's agent, in the class loader that its main uses too. */
final class AgentRunner {
  private static final Class<?>[][] PARAMETERS = {
    {String.class, Instrumentation.class}, {String.class}
  };

  private AgentRunner() {}

  /** {@link AgentLauncher} calls this by name. */
  static void run(String attribute, String options, Instrumentation instrumentation)
      throws Throwable {
    ClassLoader loader;
    Method method;
    try {
      loader = applicationLoader();
      String name = attribute.equals(AgentLauncher.PREMAIN) ? "premain" : "agentmain";
      method = find(loader, Launcher.ownArchive().attribute(attribute), name);
    } catch (IOException e) {
      if (attribute.equals(AgentLauncher.ATTACHED)) {
        throw e; // a running program must outlive a failed attach
      }
      throw Failure.exit(String.valueOf(e.getMessage()));
    }
    Thread thread = Thread.currentThread();
    ClassLoader context = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      method.setAccessible(true);
      method.invoke(
          null, Arrays.copyOf(new Object[] {options, instrumentation}, method.getParameterCount()));
    } catch (InvocationTargetException e) {
      throw e.getCause();
    } finally {
      thread.setContextClassLoader(context);
    }
  }

  /** That of the launcher which runs, or which the command line names, or else Main-Class. */
  private static ClassLoader applicationLoader() throws IOException {
    if (Launcher.applicationLoader != null) {
      return Launcher.applicationLoader;
    }
    String launcher = System.getProperty("sun.java.command", "").split(" ", 2)[0];
    if (!launcher.startsWith("org.springframework.boot.loader.")
        || AgentRunner.class.getClassLoader().getClass().getName().endsWith(".HiddenLauncher")) {
      launcher = String.valueOf(Launcher.ownArchive().attribute("Main-Class"));
    }
    if (launcher.endsWith(".PropertiesLauncher")) {
      return PropertiesLauncher.loader();
    }
    return launcher.endsWith(".WarLauncher") ? WarLauncher.loader() : JarLauncher.loader();
  }

  /** The JVM's order: the class's own methods before inherited ones, two arguments before one. */
  private static Method find(ClassLoader loader, String className, String name) throws IOException {
    Class<?> type;
    try {
      type = Class.forName(String.valueOf(className), false, loader);
    } catch (ClassNotFoundException e) {
      throw new IOException("The agent " + className + " is not on the class path", e);
    }
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Class<?>[] parameters : PARAMETERS) {
        Method method = OtherMains.among(owner.getDeclaredMethods(), name, parameters);
        if (method != null && Modifier.isStatic(method.getModifiers())) {
          return method;
        }
      }
    }
    throw new IOException(
        "The agent "
            + className
            + " has no static "
            + name
            + "(String, Instrumentation) or "
            + name
            + "(String)");
  }
}
