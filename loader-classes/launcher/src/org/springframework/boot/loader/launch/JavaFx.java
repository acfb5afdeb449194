package org.springframework.boot.loader.launch;

/** Starts a JavaFX application that has no main method, as {@code java} does. */
final class JavaFx {
  private static final String APPLICATION = "javafx.application.Application";

  private JavaFx() {}

  /**
   * Returns false if the class is no JavaFX application. It is left uninitialised, since its static
   * fields may need the toolkit.
   */
  static boolean launch(Class<?> type, String[] args) throws ReflectiveOperationException {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      if (owner.getName().equals(APPLICATION)) {
        owner.getMethod("launch", Class.class, String[].class).invoke(null, type, args);
        return true;
      }
    }
    return false;
  }

  static void exitIfAbsent(String startClass, NoClassDefFoundError failure) {
    if (APPLICATION.replace('.', '/').equals(failure.getMessage())) {
      throw Failure.exit(
          "The start class "
              + startClass
              + " needs JavaFX, which is absent; pack the OpenJFX jars for this platform, or use a"
              + " JDK that has JavaFX");
    }
  }
}
