package org.springframework.boot.loader.classpath;

import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Asks the parent loader for a class, without the exception that a miss costs.
 *
 * <p>Nearly every class misses in the parent. The JDK's application loader on Java 9 and later
 * looks in the boot layer's modules, on the bootstrap append path and on the class path; the last
 * two can be asked in ways that return null, and still see jars that an agent appends later.
 *
 * <p>This is a class loader only to reach the bootstrap loader, as one with no parent.
 */
final class ParentLookup extends ClassLoader {
  private static final String JDK_LOADER = "jdk.internal.loader.ClassLoaders$AppClassLoader";

  static {
    registerAsParallelCapable();
  }

  /** Setting up reflection costs as much as this many exceptions; a small program never does. */
  private static final int PLAIN_LOOKUPS = 150;

  private final ClassLoader target;
  private final Set<Object> modulePackages = new HashSet<>();
  private final AtomicInteger lookups = new AtomicInteger();
  private Object unnamedModule;

  /** Null while only plain delegation is right. Setting it publishes the fields above. */
  private volatile Method findInModule;

  ParentLookup(ClassLoader target) {
    super(null);
    this.target = target;
  }

  private void prepareShortcut() {
    if (target == null || !target.getClass().getName().equals(JDK_LOADER)) {
      return;
    }
    try {
      Class<?> layer = Class.forName("java.lang.ModuleLayer");
      Class<?> module = Class.forName("java.lang.Module");
      Method getPackages = module.getMethod("getPackages");
      Object boot = layer.getMethod("boot").invoke(null);
      for (Object each : (Set<?>) layer.getMethod("modules").invoke(boot)) {
        modulePackages.addAll((Set<?>) getPackages.invoke(each));
      }
      unnamedModule = ClassLoader.class.getMethod("getUnnamedModule").invoke(target);
      findInModule = Class.class.getMethod("forName", module, String.class);
    } catch (ReflectiveOperationException | SecurityException e) {
      findInModule = null;
    }
  }

  /** The parent's class of that name, or null. */
  Class<?> find(String name, String packageName) {
    if (Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread")) {
      return delegatePinned(name);
    }
    if (findInModule == null && lookups.incrementAndGet() == PLAIN_LOOKUPS) {
      prepareShortcut();
    }
    if (findInModule == null || modulePackages.contains(packageName)) {
      return delegate(name);
    }
    try {
      Class<?> type = loadClass(name, false);
      return type != null ? type : (Class<?>) findInModule.invoke(null, unnamedModule, name);
    } catch (ReflectiveOperationException e) {
      return delegate(name); // fails again, in the parent's own words
    }
  }

  /**
   * Delegates through the JVM, whose native frame keeps a virtual thread on its carrier. Otherwise
   * it could unmount while it holds the parent's lock for the name, and never run again once every
   * carrier is pinned by a thread that waits for that lock.
   */
  private Class<?> delegatePinned(String name) {
    try {
      return name.startsWith("[") ? null : Class.forName(name, false, target);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  private Class<?> delegate(String name) {
    try {
      if (target instanceof IndexedClassLoader) {
        return ((IndexedClassLoader) target).loadClassOrNull(name);
      }
      return target != null ? target.loadClass(name) : loadClass(name, false);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  @Override
  protected Class<?> findClass(String name) {
    return null;
  }

  /** This loader defines nothing, so it needs no lock, nor a map of them. */
  @Override
  protected Object getClassLoadingLock(String name) {
    return new Object();
  }
}
