package org.springframework.boot.loader.jarmode;

/** Ends a {@link JarMode} with a message, no stack trace, and exit status 1. */
public class JarModeErrorException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public JarModeErrorException(String message) {
    super(message);
  }

  public JarModeErrorException(String message, Throwable cause) {
    super(message, cause);
  }
}
