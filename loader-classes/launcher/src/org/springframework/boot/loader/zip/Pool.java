package org.springframework.boot.loader.zip;

/** A few idle objects that are costly to make. */
final class Pool<T> {
  /** Guards {@link #idle} and {@link #count}. */
  private final SpinLock lock = new SpinLock();

  private final Object[] idle = new Object[8];
  private int count;

  /** Null if none is idle. */
  @SuppressWarnings("unchecked")
  T take() {
    lock.lock();
    try {
      return count > 0 ? (T) idle[--count] : null;
    } finally {
      lock.unlock();
    }
  }

  /** Returns false if the pool is full. */
  boolean offer(T object) {
    lock.lock();
    try {
      if (count == idle.length) {
        return false;
      }
      idle[count++] = object;
      return true;
    } finally {
      lock.unlock();
    }
  }
}
