//! One declaration for many services, and projects that an earlier version set up.

use super::{GradleProject, MAIN, SETTINGS, is_ours};
use crate::support::{Archive, Checkout, Gradle, Run, files_under, source_path};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn one_declaration_switches_every_service(gradle: &Gradle) {
    let (project, published) = (Checkout::empty(), Checkout::empty());
    published
        .bootpack("", &["init", "repository", "."])
        .success();
    let repository = format!("maven {{ url = file('{}') }}", published.path("").display());
    let settings = SETTINGS.replace("mavenCentral()", &format!("mavenCentral(); {repository}"));
    project.write(
        "settings.gradle",
        format!("{settings}include 'orders', 'stock'\n"),
    );
    let convention = format!(
        "plugins {{ id 'java-gradle-plugin' }}
        repositories {{ mavenCentral(); {repository} }}
        dependencies {{
            implementation 'org.springframework.boot:spring-boot-gradle-plugin:3.5.16'
            implementation 'bootpack:bootpack-gradle-plugin:{VERSION}'
        }}
        gradlePlugin.plugins.create('service') {{ id = 'acme.service'; implementationClass = 'Service' }}"
    );
    project.write("buildSrc/build.gradle", convention);
    project.write(
        "buildSrc/src/main/java/Service.java",
        r#"import org.gradle.api.*;
        import org.springframework.boot.gradle.plugin.SpringBootPlugin;
        import org.springframework.boot.gradle.tasks.bundling.BootJar;
        public class Service implements Plugin<Project> {
            public void apply(Project project) {
                project.getPluginManager().apply("bootpack");
                project.getPluginManager().apply(SpringBootPlugin.class);
                project.getPluginManager().apply("java");
                project.getTasks().named("bootJar", BootJar.class, task -> task.from("build.gradle"));
            }
        }"#,
    );
    let services = ["orders", "stock"];
    for service in services {
        project.write(
            &format!("{service}/build.gradle"),
            "plugins { id 'acme.service' }",
        );
        project.write(&format!("{service}/src/main/java/com/acme/App.java"), MAIN);
    }
    project.write("stock/bootpack.toml", "manifest.Team = 'stock'");
    let build = |has_binary: bool| {
        let mut command = gradle.command(&project.path(""));
        if !has_binary {
            command
                .env_remove("BOOTPACK_BINARY")
                .env("PATH", "/usr/bin:/bin");
        }
        command.args(["--configuration-cache", "--parallel", "clean", "bootpack"]);
        let outcome = command.run().success();
        assert_eq!(outcome.stdout.matches("Packed ").count(), 2, "{outcome}");
        for service in services {
            let archive =
                Archive::open(&project.path(&format!("{service}/build/libs/{service}.jar")));
            assert!(is_ours(&archive) && archive.has("build.gradle"));
            assert_eq!(archive.manifest().contains_key("Team"), service == "stock");
        }
    };
    build(false);
    build(false);

    // The settings can carry the declaration, and a second copy of the plugin does no harm.
    let declared = format!("plugins {{ id 'bootpack' version '{VERSION}' }}\ndependencyRes");
    project.replace("settings.gradle", "dependencyRes", &declared);
    let applied = r#"project.getPluginManager().apply("bootpack");"#;
    project.replace("buildSrc/src/main/java/Service.java", applied, "");
    build(false);
    project.init("gradle");
    build(true);
}

pub fn a_project_of_the_first_release_is_migrated(gradle: &Gradle) {
    let files = Checkout::copy_of(&source_path("tests/released/1/gradle"));
    files.write("src/main/java/com/acme/App.java", MAIN);
    // This one has neither Spring's plugin nor its annotation.
    for (name, bytes) in files_under(&files.path("")) {
        if name != "settings.gradle" {
            files.write(&format!("tool/{name}"), bytes);
        }
    }
    files.replace("tool/build.gradle", "id 'org.springframework.boot'", "");
    files.replace("tool/build.gradle", "bootJar {", "jar {");
    let shop = GradleProject { gradle, files };
    shop.append("settings.gradle", "include 'tool'");
    shop.files.init("gradle");
    let after_init = files_under(&shop.files.path(""));
    let own = after_init.keys().filter(|name| name.contains(".bootpack/"));
    let expected = [
        ".bootpack/bootpack-gradle-plugin.jar",
        ".bootpack/bootpack.gradle",
    ];
    assert_eq!(Vec::from_iter(own), expected);
    shop.files.init("gradle");
    assert!(files_under(&shop.files.path("")) == after_init);
    shop.files.write(expected[0], "an older version");
    shop.files.init("gradle");
    assert!(files_under(&shop.files.path("")) == after_init);

    shop.build(&["assemble"]);
    for archive in [
        shop.archive(),
        Archive::open(&shop.files.path("tool/build/libs/tool-1.0.jar")),
    ] {
        assert!(is_ours(&archive));
        assert_eq!(archive.manifest()["Team"], "checkout");
    }

    // Without settings, the line goes into the build file.
    let alone = GradleProject::new(
        gradle,
        "",
        "repositories { mavenCentral() }; base.archivesName = 'shop'",
    );
    std::fs::remove_file(alone.files.path("settings.gradle")).unwrap();
    let alone = alone.with_plugin();
    alone.build(&["assemble"]);
    assert_eq!(alone.archive().launch(), "Hello");
    assert!(is_ours(&alone.archive()));
}
