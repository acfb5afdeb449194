package bootpack.training;

import java.util.HashMap;
import java.util.Map;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.ClassUtils;

/**
 * Properties that help an application to start alone. Safety rests on the sandbox, not on these.
 */
final class Overrides {
  private static final String[] JDBC_URLS = {
    "spring.datasource.url", "spring.flyway.url", "spring.liquibase.url"
  };

  private static final String R2DBC_URL = "spring.r2dbc.url";
  private static final String[][] R2DBC_DRIVERS = {
    {"postgresql", "io.r2dbc.postgresql.PostgresqlConnectionFactory"},
    {"mysql", "io.asyncer.r2dbc.mysql.MySqlConnectionFactory"},
  };

  private static final String[][] ALWAYS = {
    {"server.address", "127.0.0.1"},
    {"server.port", "0"},
    {"server.ssl.enabled", "false"},
    {"spring.data.mongodb.auto-index-creation", "false"},
    {"spring.cassandra.schema-action", "none"},
    {"spring.data.cassandra.schema-action", "none"},
    {"spring.quartz.auto-startup", "false"},
    {"spring.jms.listener.auto-startup", "false"},
    {"spring.rabbitmq.listener.simple.auto-startup", "false"},
    {"spring.rabbitmq.listener.direct.auto-startup", "false"},
  };

  /**
   * Addresses and paths, where the configuration has one, perhaps from a variable that is unset.
   */
  private static final String[][] WHERE_SET = {
    {"logging.file.name", "training.log"},
    {"logging.file.path", "."},
    {"spring.kafka.bootstrap-servers", "127.0.0.1:9"},
    {"spring.kafka.consumer.bootstrap-servers", "127.0.0.1:9"},
    {"spring.kafka.producer.bootstrap-servers", "127.0.0.1:9"},
    {"spring.data.mongodb.uri", "mongodb://127.0.0.1:9/training?serverSelectionTimeoutMS=100"},
    {"spring.mongodb.uri", "mongodb://127.0.0.1:9/training?serverSelectionTimeoutMS=100"},
    {"spring.data.mongodb.port", "9"},
    {"spring.mongodb.port", "9"},
    {"spring.data.redis.url", "redis://127.0.0.1:9"},
    {"spring.redis.url", "redis://127.0.0.1:9"},
    {"spring.data.redis.port", "9"},
    {"spring.redis.port", "9"},
  };

  private final ConfigurableEnvironment environment;
  private final Map<String, Object> values = new HashMap<>();

  private Overrides(ConfigurableEnvironment environment) {
    this.environment = environment;
  }

  static void apply(ConfigurableEnvironment environment) {
    Overrides overrides = new Overrides(environment);
    overrides.choose();
    overrides.values.keySet().removeIf(key -> Run.given(key) != null);
    environment.getPropertySources().addFirst(new MapPropertySource("bootpack", overrides.values));
  }

  private void choose() {
    for (String[] pair : ALWAYS) {
      values.put(pair[0], pair[1]);
    }
    String management = value("management.server.port");
    if (management != null && !management.startsWith("-")) {
      boolean isShared = management.equals(environment.resolvePlaceholders("${server.port:8080}"));
      values.put("management.server.port", isShared ? "" : "0");
      if (!isShared) {
        values.put("management.server.address", "127.0.0.1");
      }
    }
    if (!Run.isSandboxed()) {
      return;
    }
    for (String[] pair : WHERE_SET) {
      if (environment.containsProperty(pair[0])) {
        values.put(pair[0], pair[1]);
      }
    }
    Product product = Product.onClassPath();
    for (String key : JDBC_URLS) {
      String url = value(key);
      boolean isNeeded = key.equals(JDBC_URLS[0]) && !Product.hasEmbedded();
      if (product != null && (url == null ? isNeeded : !url.startsWith("jdbc:"))) {
        values.put(key, product.nowhere());
      }
    }
    String reactive = value(R2DBC_URL);
    for (String[] driver : R2DBC_DRIVERS) {
      if ((reactive == null || !reactive.startsWith("r2dbc:"))
          && ClassUtils.isPresent(driver[1], null)) {
        values.put(R2DBC_URL, "r2dbc:" + driver[0] + "://training@127.0.0.1:9/training");
      }
    }
  }

  /** Null if it is absent, and its own text if a placeholder in it is unset. */
  private String value(String key) {
    return environment.containsProperty(key)
        ? environment.resolvePlaceholders("${" + key + "}")
        : null;
  }
}
