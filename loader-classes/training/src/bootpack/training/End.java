package bootpack.training;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Timer;
import java.util.TimerTask;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.context.event.ApplicationFailedEvent;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.SmartLifecycle;

/** Ends the run: never before all beans exist, and always before a runner is called. */
final class End implements SmartLifecycle, ApplicationListener<ApplicationEvent> {
  private static final long PATIENCE_MILLIS = 10_000;

  private final ApplicationContext context;

  private volatile boolean isOptional;

  End(ApplicationContext context) {
    this.context = context;
  }

  /** The first, so no server listens yet and no consumer runs. */
  @Override
  public int getPhase() {
    return Integer.MIN_VALUE;
  }

  @Override
  public void start() {
    if (Run.warmsUp()) {
      return;
    } else if (!Run.isSandboxed()) {
      halt();
    }
    // What follows can do no harm, and fills the cache further. It may fail or wait for a server.
    isOptional = true;
    TimerTask giveUp =
        new TimerTask() {
          @Override
          public void run() {
            halt();
          }
        };
    new Timer(true).schedule(giveUp, PATIENCE_MILLIS);
  }

  @Override
  public void stop() {}

  @Override
  public boolean isRunning() {
    return false;
  }

  /** Serves until bootpack, which sends the requests, closes the standard input. */
  @Override
  public void onApplicationEvent(ApplicationEvent event) {
    if (event instanceof AvailabilityChangeEvent && event.getSource() == context) {
      Run.answer("port", context.getEnvironment().getProperty("local.server.port", ""));
      try (InputStream in = new FileInputStream(FileDescriptor.in)) {
        in.read();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      halt();
    } else if (isOptional && event instanceof ApplicationFailedEvent) {
      halt();
    }
  }

  private static void halt() {
    Runtime.getRuntime().halt(0);
  }
}
