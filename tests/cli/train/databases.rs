//! Training beside a database that it could change.

use std::process::Command;

use super::{LOG_CLASSES, SHORT_LIFE, assert_cached, train};
use crate::support::{Jdk, Project, Run, Sample};

const STORE: &str = r#"
    package store;
    import java.nio.file.*;
    @org.springframework.boot.autoconfigure.SpringBootApplication
    public class Store implements org.springframework.boot.CommandLineRunner {
      public static void main(String[] args) {
        org.springframework.boot.SpringApplication.run(Store.class, args);
      }
      @Override public void run(String... args) throws Exception {
        Files.createFile(Paths.get(System.getenv("RUNNER_MARK")));
      }
    }"#;

/// An application with four ways to make a table in a file database, and a runner.
fn store(boot: u32) -> Project {
    const UNUSED: [&str; 9] = [
        "mybatis",
        "springdoc",
        "swagger",
        "jetty",
        "netty",
        "tomcat",
        "web",
        "bcprov",
        "sqlite",
    ];
    let project = Project::empty();
    let mut libraries = Sample::toolbox(boot).libraries();
    libraries.retain(|path| {
        let name = path.file_name().unwrap().to_str().unwrap();
        !UNUSED.iter().any(|word| name.contains(word))
    });
    let api = if boot == 2 { "javax" } else { "jakarta" };
    let entity = format!(
        "package store; @{api}.persistence.Entity public class ByHibernate {{ @{api}.persistence.Id long id; }}"
    );
    for library in &libraries {
        project.list(library);
    }
    libraries.retain(|path| {
        ["spring", "persistence"]
            .iter()
            .any(|word| path.file_name().unwrap().to_str().unwrap().contains(word))
    });
    let sources = [("Store.java", STORE), ("ByHibernate.java", &entity)];
    let settings = format!(
        "spring.datasource.url={}
         spring.datasource.username=sa
         spring.flyway.baseline-on-migrate=true
         spring.flyway.baseline-version=0
         spring.liquibase.change-log=classpath:changes.sql
         spring.sql.init.mode=always
         spring.jpa.properties.hibernate.hbm2ddl.auto=update",
        database(&project)
    );
    project
        .resources(Jdk::default().compile(&sources, &libraries))
        .resource("application.properties", settings)
        .resource(
            "db/migration/V1__Create.sql",
            "create table by_flyway (id int);",
        )
        .resource(
            "changes.sql",
            "--liquibase formatted sql\n--changeset a:b\ncreate table by_liquibase (id int);",
        )
        .resource("schema.sql", "create table by_script (id int);")
        .build()
        .pack();
    project
}

fn database(project: &Project) -> String {
    // Training ends abruptly, and a change must reach the file before that.
    format!(
        "jdbc:h2:file:{};WRITE_DELAY=0",
        project.path("store").display()
    )
}

/// Trains the store, and returns the tables that its database has afterwards.
fn tables_after(project: &Project, variable: (&str, &str), arguments: &[&str]) -> Vec<String> {
    let outcome = train(project, 17, "app.jar", "out")
        .env("RUNNER_MARK", project.path("ran"))
        .env("LIQUIBASE_ANALYTICS_ENABLED", "false")
        .envs([variable])
        .args(["--force", "--no-sandbox", "--"])
        .args(arguments)
        .run()
        .success();
    assert!(outcome.stderr.contains("Flyway, Liquibase"), "{outcome}");
    assert!(!project.path("ran").exists(), "a runner ran");

    let mut shell = Jdk::default().java();
    shell
        .arg("-cp")
        .arg(project.path("out/lib/*"))
        .arg("org.h2.tools.Shell");
    shell.args([
        "-url",
        &database(project),
        "-user",
        "sa",
        "-password",
        "",
        "-sql",
    ]);
    shell.arg(
        "select table_name from information_schema.tables where table_schema = 'PUBLIC' order by 1",
    );
    let listing = shell.run().success().stdout;
    let rows = listing
        .lines()
        .skip(1)
        .filter(|line| !line.starts_with('('));
    rows.map(str::to_owned).collect()
}

#[test]
fn without_the_sandbox_a_database_changes_only_when_the_arguments_ask() {
    let project = store(3);
    let json = r#"{"spring.jpa.hibernate.ddl-auto": "create", "spring.flyway.enabled": true}"#;
    let harmless = [
        "--role=middleware",
        "--spring.jpa.generate-ddl=FALSE",
        "--spring.jpa.hibernate.ddl-auto=validate",
    ];
    let tables = tables_after(&project, ("SPRING_APPLICATION_JSON", json), &harmless);
    assert_eq!(tables, [""; 0]);

    let asking = [
        "--spring.flyway.enabled=true",
        "-Dspring.liquibase.enabled=true",
        "--spring.sql.init.mode=always",
        "--spring.jpa.hibernate.ddl-auto=update",
    ];
    let tables = tables_after(&project, ("SPRING_APPLICATION_JSON", json), &asking);
    assert_eq!(
        tables[..4],
        ["BY_FLYWAY", "BY_HIBERNATE", "BY_LIQUIBASE", "BY_SCRIPT"]
    );
}

#[test]
fn boot_2_stops_before_its_runners_and_leaves_the_database_alone() {
    let project = store(2);
    let variable = ("SPRING_JPA_HIBERNATE_DDL_AUTO", "create");
    assert_eq!(tables_after(&project, variable, &[]), [""; 0]);
    let mut start = Command::new(project.path("out/start"));
    start
        .env("RUNNER_MARK", project.path("ran"))
        .env("LIQUIBASE_ANALYTICS_ENABLED", "false")
        .env("JAVA_OPTS", format!("{SHORT_LIFE} {LOG_CLASSES}"));
    let log = start.run().success().stdout;
    assert_cached(&log, &["store.Store", "org.hibernate.Session"]);
    assert!(project.path("ran").exists());
}
