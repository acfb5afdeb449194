package bootpack.gradle;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.gradle.api.GradleException;

/** Reflection on the internals of Gradle and other plugins. A missing member fails the build. */
final class Hidden {
  private Hidden() {}

  static boolean hasField(Object owner, String name) {
    return findField(owner.getClass(), name) != null;
  }

  static boolean hasMethod(Object owner, String name) {
    return findMethod(owner.getClass(), name) != null;
  }

  static <T> T field(Object owner, String name) {
    return read(fieldOf(owner, name), owner);
  }

  static Field fieldOf(Object owner, String name) {
    Field field = findField(owner.getClass(), name);
    if (field == null) {
      throw missing(owner, name);
    }
    field.setAccessible(true);
    return field;
  }

  @SuppressWarnings("unchecked")
  static <T> T read(Field field, Object owner) {
    try {
      return (T) field.get(owner);
    } catch (IllegalAccessException fault) {
      throw missing(owner, field.getName());
    }
  }

  static Object create(Class<?> type, Class<?>[] parameters, Object... arguments) {
    try {
      return type.getConstructor(parameters).newInstance(arguments);
    } catch (ReflectiveOperationException fault) {
      throw missing(type, "constructor");
    }
  }

  static <T> T call(Object owner, String name) {
    return invoke(method(owner, name), owner);
  }

  static Method method(Object owner, String name, Class<?>... parameters) {
    return methodOf(owner.getClass(), name, parameters);
  }

  static Method methodOf(Class<?> type, String name, Class<?>... parameters) {
    Method method = findMethod(type, name, parameters);
    if (method == null) {
      throw missing(type, name);
    }
    method.setAccessible(true);
    return method;
  }

  @SuppressWarnings("unchecked")
  static <T> T invoke(Method method, Object owner, Object... arguments) {
    try {
      return (T) method.invoke(owner, arguments);
    } catch (InvocationTargetException fault) {
      Throwable cause = fault.getCause();
      throw cause instanceof RuntimeException
          ? (RuntimeException) cause
          : new GradleException(cause.toString(), cause);
    } catch (IllegalAccessException fault) {
      throw missing(owner, method.getName());
    }
  }

  static GradleException missing(Object owner, String name) {
    return unsupported(
        "does not know this version of Spring's plugin, Shadow or Gradle: `"
            + (owner instanceof Class ? (Class<?>) owner : owner.getClass()).getName()
            + "` has no `"
            + name
            + "`",
        "Upgrade bootpack");
  }

  static GradleException unsupported(String fault, String wayOut) {
    return new GradleException(
        "bootpack "
            + fault
            + ". "
            + wayOut
            + ", or hand the build back with bootpack.enabled=false");
  }

  private static Field findField(Class<?> start, String name) {
    for (Class<?> type = start; type != null; type = type.getSuperclass()) {
      try {
        return type.getDeclaredField(name);
      } catch (NoSuchFieldException inherited) {
        continue;
      }
    }
    return null;
  }

  private static Method findMethod(Class<?> start, String name, Class<?>... parameters) {
    for (Class<?> type = start; type != null; type = type.getSuperclass()) {
      try {
        return type.getDeclaredMethod(name, parameters);
      } catch (NoSuchMethodException inherited) {
        continue;
      }
    }
    return null;
  }
}
