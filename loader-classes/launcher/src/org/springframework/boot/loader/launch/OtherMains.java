package org.springframework.boot.loader.launch;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** The forms of main besides {@code public void main(String[])}. Most starts never load this. */
final class OtherMains {
  /** In order of preference. */
  private static final Class<?>[][] PARAMETERS = {{String[].class}, {}};

  private OtherMains() {}

  /** The main that Java 25 would choose, or else any static one, as Spring's launcher allows. */
  static Method find(Class<?> type) {
    for (Class<?>[] parameters : PARAMETERS) {
      Method main = nearest(type, parameters);
      if (main != null
          && main.getReturnType() == void.class
          && !Modifier.isPrivate(main.getModifiers())) {
        return main;
      }
    }
    for (Class<?>[] parameters : PARAMETERS) {
      Method main = among(type.getDeclaredMethods(), "main", parameters);
      if (main != null && Modifier.isStatic(main.getModifiers())) {
        return main;
      }
    }
    throw Failure.exit(
        "The start class " + type.getName() + " has no main method that can start it");
  }

  static Object construct(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }

  /** Searches the class, then its superclasses, then its interfaces' default methods. */
  private static Method nearest(Class<?> type, Class<?>[] parameters) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      Method main = among(owner.getDeclaredMethods(), "main", parameters);
      if (main != null) {
        return main;
      }
    }
    return among(type.getMethods(), "main", parameters);
  }

  static Method among(Method[] methods, String name, Class<?>[] parameters) {
    for (Method method : methods) {
      if (method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), parameters)) {
        return method;
      }
    }
    return null;
  }
}
