package bootpack.training;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;

/** Answers for the databases that a sandboxed run cannot reach. */
public final class StandInDriver implements Driver {
  private static final Map<String, Product> PRODUCTS = new ConcurrentHashMap<>();

  static synchronized void standIn(String url, Product product) throws SQLException {
    if (PRODUCTS.isEmpty()) {
      DriverManager.registerDriver(new StandInDriver());
    }
    PRODUCTS.put(url, product);
    TreeSet<String> titles = new TreeSet<>();
    for (Product known : PRODUCTS.values()) {
      titles.add(known.title);
    }
    Run.answer("stand-ins", String.join(" and ", titles));
  }

  @Override
  public Connection connect(String url, Properties info) {
    return acceptsURL(url) ? EmptyDatabase.connect(url, PRODUCTS.get(url)) : null;
  }

  @Override
  public boolean acceptsURL(String url) {
    return PRODUCTS.containsKey(url);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getGlobal();
  }
}
