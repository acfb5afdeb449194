package org.springframework.boot.loader.zip;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * A lock with no queue, for sections that never park.
 *
 * <p>A monitor or a queued lock can wake an unmounted virtual thread as its next owner while every
 * carrier is pinned by a thread that waits for the same lock in the middle of loading a class.
 * Here, whoever is running can take the lock.
 */
final class SpinLock {
  private static final int YIELDS = 32;
  private static final long PAUSE_NANOS = 50_000;

  // AtomicBoolean would start the VarHandle machinery.
  private final AtomicInteger held = new AtomicInteger();

  void lock() {
    for (long attempt = 0; !held.compareAndSet(0, 1); attempt++) {
      if (attempt < YIELDS) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  void unlock() {
    held.set(0);
  }
}
