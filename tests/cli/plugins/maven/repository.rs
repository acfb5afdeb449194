//! The artifacts of `init repository`, and the manual's snippets.

use std::fs;
use std::path::Path;

use super::reactor::{GREETING, PROPERTIES, SPRING, coordinates, managed_plugins, pom};
use super::{assert_prints, is_ours, mvn};
use crate::support::{Archive, BOOTPACK, Checkout, class_path, maven, printing_main, source_path};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn snippet(words: &str) -> String {
    let page = fs::read_to_string(source_path("docs/maven.md")).unwrap();
    let mut blocks = page
        .split("```")
        .filter_map(|block| block.strip_prefix("xml\n"));
    blocks
        .find(|block| block.contains(words))
        .unwrap()
        .to_owned()
}

/// A repository with the plugins, and its declaration.
fn repository() -> (Checkout, String) {
    let folder = Checkout::empty();
    folder.bootpack("", &["init", "repository", "."]).success();
    let url = format!(
        "<id>company</id><url>file://{}</url>",
        folder.path("").display()
    );
    (folder, url)
}

fn service(body: &str) -> Checkout {
    let service = Checkout::empty();
    service.write("pom.xml", pom(body));
    service.write("src/main/java/com/acme/App.java", printing_main(GREETING));
    service
}

fn alone(plugin: &str, rest: &str) -> Checkout {
    let build = format!(
        "<build>{}<plugins>{plugin}</plugins></build>",
        managed_plugins()
    );
    service(&format!(
        "{}{PROPERTIES}{build}{rest}",
        coordinates("com.acme:shop:1")
    ))
}

#[test]
fn a_corporate_parent_switches_a_service_on_a_machine_without_bootpack() {
    let (folder, url) = repository();
    // In this group, so that no run finds an earlier one's in the local repository.
    let corporate = coordinates("bootpack:corporate:1");
    let parent = format!(
        "{corporate}<packaging>pom</packaging>{PROPERTIES}<build>{}<plugins>{}</plugins></build>\
         <pluginRepositories><pluginRepository>{url}</pluginRepository></pluginRepositories>",
        managed_plugins(),
        snippet(&format!("<version>{VERSION}</version>"))
    );
    folder.write("bootpack/corporate/1/corporate-1.pom", pom(&parent));
    for version in [38, 39] {
        let shop = service(&format!(
            "<parent>{corporate}<relativePath/></parent><artifactId>shop</artifactId>\
             <repositories><repository>{url}</repository></repositories>\
             <build><plugins><plugin>{}</plugin></plugins></build>",
            coordinates(SPRING)
        ));
        let mut mvn = maven::version(version, &shop.path(""));
        mvn.env_remove("BOOTPACK_BINARY")
            .env("PATH", "/usr/bin:/bin");
        let log = maven::run_alone(mvn.arg("package")).success();
        let is_fetch =
            |line: &str| line.contains("Downloaded from company") && line.contains(".exe");
        assert!(log.stdout.lines().any(is_fetch), "{log}");
        let jar = Archive::open(&shop.path("target/shop-1.jar"));
        assert!(is_ours(&jar) && jar.launch() == GREETING);
    }
}

#[test]
fn the_plain_recipe_packs() {
    let yaml = coordinates("org.yaml:snakeyaml:2.4");
    let dependencies = format!("<dependencies><dependency>{yaml}</dependency></dependencies>");
    let shop = alone(&snippet("exec-maven-plugin"), &dependencies);
    let path = [
        Path::new(BOOTPACK).parent().unwrap(),
        Path::new("/usr/bin"),
        Path::new("/bin"),
    ];
    let mut mvn = maven::version(39, &shop.path(""));
    maven::run_alone(
        mvn.env("PATH", class_path(&path.map(Path::to_owned)))
            .arg("package"),
    )
    .success();
    let jar = Archive::open(&shop.path("target/app.jar"));
    assert_eq!(jar.libraries(), ["snakeyaml-2.4.jar"]);
    assert_eq!(jar.launch(), GREETING);
}

#[test]
fn a_failure_under_exec_java_leaves_maven_running() {
    let (_folder, url) = repository();
    let plugin = format!(
        "<plugin>{}<configuration><includePluginDependencies>true</includePluginDependencies>\
         <mainClass>org.springframework.boot.loader.wrapper.Bootpack</mainClass></configuration>\
         <dependencies><dependency>{}</dependency></dependencies></plugin>",
        coordinates("org.codehaus.mojo:exec-maven-plugin:3.5.1"),
        coordinates(&format!("bootpack:bootpack-wrapper:{VERSION}"))
    );
    let shop = alone(
        &plugin,
        &format!(
            "<pluginRepositories><pluginRepository>{url}</pluginRepository></pluginRepositories>"
        ),
    );
    let version = mvn(38, &shop, &["exec:java", "-Dexec.args=--version"]).success();
    assert_prints(&version, &format!("bootpack {VERSION}"));
    let failed = mvn(
        38,
        &shop,
        &["exec:java", "-Dexec.args=build --classes=absent -o a.jar"],
    );
    for text in ["`absent`", "bootpack failed with status 2", "BUILD FAILURE"] {
        assert_prints(&failed, text);
    }
}
