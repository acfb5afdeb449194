//! Tomcat's class-loader model: `loader.shared` and `loader.delegate`.

use std::net::TcpListener;

use super::application::*;

#[test]
fn a_catalina_list_makes_a_parent_that_wins_unless_delegation_is_off() {
    let project = small_project();
    for name in [
        "lib/b.jar",
        "lib/a.jar",
        "lib/deep/no.jar",
        "x, y.jar",
        "by url.jar",
    ] {
        project.file(&format!("tomcat/{name}"), jar(&[], marked(name)).bytes());
    }
    let settings = r#"loader.shared="${catalina.base}/lib", ${catalina.base}/lib/*.jar,,\
        "tomcat/x, y.jar" ,file:${user.dir}/tomcat/by%20url.jar,gone"#;
    project
        .file("loader.properties", settings)
        .file("tomcat/lib/same.txt", "lib");
    setup_build(&project).pack();
    let shared = "lib, lib/a.jar, lib/b.jar, x, y.jar, by url.jar";
    for jdk in JDKS {
        for (option, class, text, all) in [
            ("", "lib/a.jar", "lib", format!("[{shared}, packed]")),
            (
                "-Dloader.delegate=false",
                "packed",
                "packed",
                format!("[packed, {shared}]"),
            ),
        ] {
            let line = format!("-Dcatalina.base=tomcat {option} -jar app.jar");
            let outcome = command_line(&project, jdk, &line);
            assert!(
                outcome.stderr.starts_with("Warning: ") && outcome.stderr.contains("gone"),
                "{outcome}"
            );
            let seen = observations(outcome);
            let found = ["loader", "class", "stream", "url", "all"].map(|name| &seen[name]);
            assert_eq!(found, ["LaunchedClassLoader", class, text, text, &all]);
        }
    }
}

#[test]
fn the_parent_is_blind_to_the_application_and_the_jdk_always_wins() {
    let project = small_project();
    let impostors = || {
        vec![
            class("javax.sql.DataSource", "fake"),
            file("java/sql/Date.class", "fake"),
        ]
    };
    let own = vec![class("common.Only", "common"), file("common.txt", "text")];
    project
        .library("impostor.jar", jar(&[], impostors()))
        .file("common.jar", jar(&[], [own, impostors()].concat()).bytes());
    steps_build(&project)
        .option("--layout", "properties")
        .pack();
    for jdk in JDKS {
        for delegate in [true, false] {
            let line = format!(
                "-Dloader.shared=common.jar -Dloader.delegate={delegate} -jar app.jar \
                 class:common.Only stream:common.txt url:common.txt parent-sees:common.txt \
                 parent-sees:probe/Steps.class from-jdk:javax.sql.DataSource \
                 stream:java/sql/Date.class url:java/sql/Date.class"
            );
            let seen = printed(command_line(&project, jdk, &line));
            assert!(
                seen.starts_with("common text text true false true "),
                "{seen}"
            );
            assert_eq!(seen.matches(" bytes, CRC ").count(), 2, "{seen}");
        }
    }
}

#[test]
fn remote_urls_are_refused_without_a_request() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let host = server.local_addr().unwrap();
    let project = small_project();
    setup_build(&project).pack();
    for (setting, url) in [
        ("loader.shared", format!("http://me:secret@{host}/a.jar")),
        ("loader.shared", format!("jar:https://{host}/a.jar!/")),
        ("loader.shared", format!("file://{host}/a.jar")),
        ("loader.path", format!("http://{host}/a.jar")),
    ] {
        let outcome = command_line(&project, 17, &format!("-D{setting}={url} -jar app.jar"));
        assert_one_line(&outcome, &[setting, "remote URL", "/a.jar"]);
        assert!(!outcome.stderr.contains("secret"), "{outcome}");
    }
    assert!(server.accept().is_err());
}
