//! The Spring properties that keep a training run from changing a database.

type Setting = (&'static str, &'static str);

const INITIALISERS: [Setting; 8] = [
    ("spring.flyway.enabled", "false"),
    ("spring.liquibase.enabled", "false"),
    ("spring.sql.init.mode", "never"),
    ("spring.datasource.initialization-mode", "never"),
    ("spring.batch.jdbc.initialize-schema", "never"),
    ("spring.quartz.jdbc.initialize-schema", "never"),
    ("spring.session.jdbc.initialize-schema", "never"),
    ("spring.integration.jdbc.initialize-schema", "never"),
];
/// These outrank one another, so all give way to a user who asks for schema changes through one.
const HIBERNATE: [Setting; 5] = [
    ("spring.jpa.hibernate.ddl-auto", "none"),
    ("spring.jpa.generate-ddl", "false"),
    ("spring.jpa.properties.hibernate.hbm2ddl.auto", "none"),
    (
        "spring.jpa.properties.jakarta.persistence.schema-generation.database.action",
        "none",
    ),
    (
        "spring.jpa.properties.javax.persistence.schema-generation.database.action",
        "none",
    ),
];

/// All but those that the user's arguments decide.
pub fn safeguards(arguments: &[String]) -> Vec<Setting> {
    let given = |key: &str| {
        arguments.iter().rev().find_map(|argument| {
            let setting = argument
                .strip_prefix("--")
                .or_else(|| argument.strip_prefix("-D"))?;
            setting.strip_prefix(key)?.strip_prefix('=')
        })
    };
    let wants_schema_changes = HIBERNATE
        .iter()
        .filter_map(|(key, _)| given(key))
        .any(|value| {
            ["true", "update", "create", "drop"]
                .iter()
                .any(|change| value.starts_with(change))
        });
    let mut settings = INITIALISERS.to_vec();
    if !wants_schema_changes {
        settings.extend(HIBERNATE);
    }
    settings.retain(|(key, _)| given(key).is_none());
    settings
}
