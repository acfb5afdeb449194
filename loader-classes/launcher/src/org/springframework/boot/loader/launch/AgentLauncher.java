package org.springframework.boot.loader.launch;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * What the manifest names as the agent. The JVM looks for an agent at the archive's root, so this
 * passes the call on to the real one.
 *
 * <p>The program may come with a launcher of its own, Spring's or ours, whose classes hide this
 * archive's. So until that is ruled out, only classes whose names Spring's lacks are used.
 */
public class AgentLauncher {
  static final String PREMAIN = "Start-Premain-Class";
  static final String ATTACHED = "Start-Agent-Class";
  private static final String WITH_MAIN = "Start-Launcher-Agent-Class";

  public static void premain(String options, Instrumentation instrumentation) throws Throwable {
    start(PREMAIN, options, instrumentation);
  }

  public static void agentmain(String options, Instrumentation instrumentation) throws Throwable {
    start(isCalledByJavaCommand() ? WITH_MAIN : ATTACHED, options, instrumentation);
  }

  private static boolean isCalledByJavaCommand() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getClassName().equals("sun.launcher.LauncherHelper")) {
        return true;
      }
    }
    return false;
  }

  private static void start(String attribute, String options, Instrumentation instrumentation)
      throws Throwable {
    ClassLoader launcher =
        attribute.equals(WITH_MAIN)
            ? AgentLauncher.class.getClassLoader()
            : AgentArchives.launcherFor(attribute);
    Method run =
        launcher
            .loadClass("org.springframework.boot.loader.launch.AgentRunner")
            .getDeclaredMethod("run", String.class, String.class, Instrumentation.class);
    run.setAccessible(true);
    try {
      run.invoke(null, attribute, options, instrumentation);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
