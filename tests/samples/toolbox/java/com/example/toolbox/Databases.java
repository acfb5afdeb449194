package com.example.toolbox;

import static com.example.toolbox.Reporter.sorted;

import com.example.toolbox.model.Tools;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.ibatis.session.SqlSessionFactory;
import org.flywaydb.core.Flyway;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.stereotype.Component;

@Component
class Databases implements Reporter {
  @Autowired private EntityManagerFactory scannedBySpring;
  @Autowired private Flyway flyway;
  @Autowired private JdbcTemplate database;
  @Autowired private SqlSessionFactory myBatis;
  @Autowired private Tools tools;

  @Override
  public void addTo(Map<String, Object> facts) {
    facts.put("hibernate.springScan", entities(scannedBySpring));
    EntityManagerFactory scannedByHibernate = Persistence.createEntityManagerFactory("scanned");
    facts.put("hibernate.ownScan", entities(scannedByHibernate));
    scannedByHibernate.close();

    facts.put(
        "flyway",
        sorted(
            Arrays.asList(flyway.info().all()),
            migration -> migration.getScript() + " " + migration.getState()));

    facts.put("liquibase.files", column("select filename from databasechangelog order by 1"));
    facts.put("liquibase.starts", column("select count(*) from starts"));

    facts.put("mybatis.module", myBatis.getConfiguration().hasStatement("module.bench"));
    facts.put("mybatis.tools", sorted(tools.all(), tool -> tool.name));
    facts.put(
        "mybatis.aliases",
        myBatis.getConfiguration().getTypeAliasRegistry().getTypeAliases().entrySet().stream()
            .filter(alias -> alias.getValue().getName().startsWith("com.example."))
            .map(Map.Entry::getKey)
            .sorted()
            .collect(Collectors.toList()));

    JdbcTemplate sqlite = new JdbcTemplate(new DriverManagerDataSource("jdbc:sqlite::memory:"));
    facts.put("sqlite", sqlite.queryForObject("select typeof(6 * 7)", String.class));

    // The process is killed, and the next one must find the database complete.
    database.execute("checkpoint sync");
  }

  private List<String> column(String query) {
    return database.queryForList(query, String.class);
  }

  private static List<String> entities(EntityManagerFactory factory) {
    return sorted(factory.getMetamodel().getEntities(), entity -> entity.getName());
  }
}
