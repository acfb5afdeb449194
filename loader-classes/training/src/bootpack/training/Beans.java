package bootpack.training;

import java.io.IOException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * Changes the beans that would need a server, or change one. Unlike a property, this also reaches
 * those that are set up by hand or ahead of time, and leaves them there to be injected.
 */
final class Beans implements BeanPostProcessor {
  /** The classes whose initialisation changes a schema, and the property that asks for it. */
  private static final String[][] INITIALISERS = {
    {"FlywayMigrationInitializer", "spring.flyway.enabled"},
    {"Flyway", "spring.flyway.enabled"},
    {"SpringLiquibase", "spring.liquibase.enabled"},
    {"MultiTenantSpringLiquibase", "spring.liquibase.enabled"},
    {"BatchDataSourceScriptDatabaseInitializer", "spring.batch.jdbc.initialize-schema"},
    {"QuartzDataSourceScriptDatabaseInitializer", "spring.quartz.jdbc.initialize-schema"},
    {"JdbcSessionDataSourceScriptDatabaseInitializer", "spring.session.jdbc.initialize-schema"},
    {"IntegrationDataSourceScriptDatabaseInitializer", "spring.integration.jdbc.initialize-schema"},
    {"AbstractScriptDatabaseInitializer", "spring.sql.init.mode"},
    {"DataSourceInitializer", "spring.sql.init.mode"},
    {"ConnectionFactoryInitializer", "spring.sql.init.mode"},
  };

  /** The values of those properties that ask for no change to a server's schema, in any case. */
  private static final List<String> LEAVES_SCHEMA =
      Arrays.asList("", "false", "off", "no", "0", "never", "none", "embedded", "validate");

  private static final String[] SCHEMA_ACTIONS = {
    "hibernate.hbm2ddl.auto",
    "jakarta.persistence.schema-generation.database.action",
    "javax.persistence.schema-generation.database.action",
  };

  /** A class, and the switch that keeps it from reaching for a server. */
  private static final String[][] SWITCHES = {
    {"KafkaAdmin", "autoCreate"},
    {"AbstractKafkaListenerContainerFactory", "autoStartup"},
    {"StreamsBuilderFactoryBean", "autoStartup"},
  };

  private final ConfigurableListableBeanFactory factory;
  private final Map<String, Object> skipped = new ConcurrentHashMap<>();
  private volatile boolean hasOwnDatabase;
  private volatile boolean hasOtherDatabase;

  Beans(ConfigurableListableBeanFactory factory) {
    this.factory = factory;
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    Set<String> lineage = lineage(bean);
    if (lineage.contains("AbstractEntityManagerFactoryBean") && !mayChangeSchema(hibernateKeys())) {
      leaveSchemaAlone(bean);
    }
    if (lineage.contains("EnableRedisKeyspaceNotificationsInitializer")) {
      return skip(bean, name);
    }
    for (String[] initialiser : INITIALISERS) {
      if (lineage.contains(initialiser[0])) {
        return mayChangeSchema(initialiser[1]) ? bean : skip(bean, name);
      }
    }
    return bean;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    try {
      Object original = skipped.remove(name);
      if (original != null) {
        loadMigrationTool(lineage(original));
        return original;
      } else if (bean instanceof DataSource && Run.isSandboxed()) {
        replaceIfUnreachable(new BeanWrapperImpl(bean));
      }
    } catch (IOException | SQLException e) {
      throw new BeanCreationException(name, "Training cannot prepare it", e);
    }
    Set<String> lineage = lineage(bean);
    for (String[] pair : SWITCHES) {
      if (lineage.contains(pair[0])) {
        new BeanWrapperImpl(bean).setPropertyValue(pair[1], false);
      }
    }
    return bean;
  }

  /** Spring initialises what this returns, and gets the real bean back afterwards. */
  private Object skip(Object bean, String name) {
    if (factory.containsBeanDefinition(name)) {
      factory.getMergedBeanDefinition(name).setInitMethodName(null);
    }
    skipped.put(name, bean);
    return new Object();
  }

  private static void loadMigrationTool(Set<String> skipped) throws IOException {
    if (skipped.contains("Flyway")) {
      Unused.load("org.flywaydb.core.Flyway", "org/flywaydb/core/");
    } else if (skipped.contains("SpringLiquibase")) {
      Unused.load("liquibase.Liquibase", "liquibase/");
    }
  }

  /** A database that a sandboxed run can open lies in its memory or its scratch folder. */
  private boolean mayChangeSchema(String... keys) {
    for (String key : keys) {
      String given = Run.given(key);
      if (given != null && !LEAVES_SCHEMA.contains(given.trim().toLowerCase(Locale.ROOT))) {
        return true;
      }
    }
    return hasOwnDatabase && !hasOtherDatabase;
  }

  private static String[] hibernateKeys() {
    return new String[] {
      "spring.jpa.hibernate.ddl-auto",
      "spring.jpa.generate-ddl",
      "spring.jpa.properties." + SCHEMA_ACTIONS[0],
      "spring.jpa.properties." + SCHEMA_ACTIONS[1],
      "spring.jpa.properties." + SCHEMA_ACTIONS[2],
    };
  }

  @SuppressWarnings("unchecked")
  private static void leaveSchemaAlone(Object entityManagers) {
    Map<String, Object> settings =
        (Map<String, Object>)
            new BeanWrapperImpl(entityManagers).getPropertyValue("jpaPropertyMap");
    for (String action : SCHEMA_ACTIONS) {
      settings.put(action, "none");
    }
  }

  private void replaceIfUnreachable(BeanWrapper source) throws IOException, SQLException {
    String url = text(source, source.isReadableProperty("jdbcUrl") ? "jdbcUrl" : "url");
    if (url == null || !source.isWritableProperty("driverClassName")) {
      // One that Spring has made in memory, or a wrapper around another.
      hasOwnDatabase |= lineage(source.getWrappedInstance()).contains("EmbeddedDataSourceProxy");
      return;
    } else if (!url.contains("//") && opens(url, source)) {
      hasOwnDatabase = true;
      return;
    }
    hasOtherDatabase = true;
    Product product = Product.of(url);
    if (product != null) {
      StandInDriver.standIn(url, product);
      source.setPropertyValue("driverClassName", StandInDriver.class.getName());
      Unused.load(product.driver, product.folder);
    }
  }

  private static boolean opens(String url, BeanWrapper source) {
    try {
      DriverManager.getConnection(url, text(source, "username"), text(source, "password")).close();
      return true;
    } catch (SQLException unreachable) {
      return false;
    }
  }

  private static String text(BeanWrapper bean, String property) {
    return bean.isReadableProperty(property) ? (String) bean.getPropertyValue(property) : null;
  }

  /** Without their packages, which differ between versions of Spring Boot. */
  private static Set<String> lineage(Object bean) {
    Set<String> names = new HashSet<>();
    for (Class<?> type = bean.getClass(); type != null; type = type.getSuperclass()) {
      String name = type.getName();
      names.add(name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1));
    }
    return names;
  }
}
