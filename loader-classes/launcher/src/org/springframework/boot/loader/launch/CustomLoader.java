package org.springframework.boot.loader.launch;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.util.Arrays;

/** Makes the class loader that {@code loader.classLoader} names. */
final class CustomLoader {
  private CustomLoader() {}

  static ClassLoader around(ClassLoader normal, String className) throws IOException {
    Class<?>[][] signatures = {{ClassLoader.class}, {URL[].class, ClassLoader.class}, {}};
    Object[][] arguments = {{normal}, {new URL[0], normal}, {}};
    String fault = "has no constructor (ClassLoader), (URL[], ClassLoader) or ()";
    try {
      Class<?> type = Class.forName(className, true, normal).asSubclass(ClassLoader.class);
      for (int form = 0; form < signatures.length; form++) {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
          if (Arrays.equals(constructor.getParameterTypes(), signatures[form])) {
            constructor.setAccessible(true);
            return (ClassLoader) constructor.newInstance(arguments[form]);
          }
        }
      }
    } catch (ClassNotFoundException e) {
      fault = "is not on the class path";
    } catch (ClassCastException e) {
      fault = "is not a ClassLoader";
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot make the loader.classLoader " + className, e);
    }
    throw new IOException("loader.classLoader names " + className + ", which " + fault);
  }
}
