package org.springframework.boot.loader.launch;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/** Gives the common fork-join pool's threads the application's loader as their context loader. */
public final class CommonPoolThreads implements ForkJoinPool.ForkJoinWorkerThreadFactory {
  @Override
  public ForkJoinWorkerThread newThread(ForkJoinPool pool) {
    // The JDK's own kind of thread would reset the context loader between tasks.
    ForkJoinWorkerThread thread = new ForkJoinWorkerThread(pool) {};
    ClassLoader loader = Launcher.applicationLoader;
    // A child JVM may inherit the property that names this class, and never run the launcher.
    thread.setContextClassLoader(loader != null ? loader : ClassLoader.getSystemClassLoader());
    return thread;
  }
}
