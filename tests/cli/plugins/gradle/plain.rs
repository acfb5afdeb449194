//! Projects without Spring's plugin.

use std::fs;

use super::{GradleProject, is_ours};
use crate::support::{Archive, Gradle, Library, Run, source_path};

const DEVELOPMENT: &str =
    "configurations.runtimeClasspath.extendsFrom(configurations.create('developmentOnly'))
    dependencies { developmentOnly 'org.slf4j:slf4j-api:2.0.17' }";

pub fn a_jar_is_packed(gradle: &Gradle) {
    let script = format!(
        "{DEVELOPMENT}
        jar {{ manifest.attributes('Team': 'checkout'); from 'settings.gradle' }}
        assemble.dependsOn shadowJar
        publishing {{
            publications.create('packed', MavenPublication) {{ groupId = 'acme'; artifact tasks.named('bootpack') }}
            repositories.maven {{ url = uri('repository') }}
        }}"
    );
    let shop = GradleProject::new(
        gradle,
        "id 'maven-publish'; id 'com.gradleup.shadow'",
        &script,
    )
    .with_plugin();
    shop.fails(&["assemble"], "takes over from Shadow 9");
    shop.files
        .write("gradle.properties", "bootpack.shadow=false");
    shop.build(&["assemble", "publish", "bootpackCheck"]);
    let archive = Archive::open(&shop.files.path("repository/acme/shop/1.0/shop-1.0.jar"));
    assert_eq!(archive.sha256(), shop.archive().sha256());
    assert_eq!(archive.libraries(), ["snakeyaml-2.4.jar"]);
    let own = ["com/acme/App.class", "settings.gradle"];
    assert_eq!(archive.files_in("BOOT-INF/classes/"), own);
    assert_eq!(archive.manifest()["Team"], "checkout");
    assert_eq!(archive.launch(), "Hello");
    assert!(shop.files.path("build/libs/shop-1.0-plain.jar").exists());

    shop.files
        .replace("src/main/java/com/acme/App.java", "Hello", "Again");
    shop.build(&["assemble", "publish", "bootpackCheck"]);
    assert_eq!(shop.archive().launch(), "Again");
    shop.build(&["-Pbootpack.enabled=false", "bootpack"]);
    assert!(shop.archive().has("com/acme/App.class"));

    shop.append("build.gradle", "shadowJar { archiveClassifier = '' }");
    shop.fails(&["bootpack"], "':shadowJar' writes that file too");
    shop.append("build.gradle", "jar { enabled = false }");
    shop.fails(&["bootpack"], "Enable that task");
}

pub fn a_war_is_packed(gradle: &Gradle) {
    let script = format!(
        "{DEVELOPMENT}
        dependencies {{ providedRuntime files('server.jar'); implementation files('unwanted.jar') }}
        application {{ mainClass = 'com.acme.Other' }}
        war {{ webXml = file('settings.gradle'); rootSpec.exclude 'unwanted.jar' }}"
    );
    let shop = GradleProject::new(gradle, "id 'war'; id 'application'", &script).with_plugin();
    let other = super::MAIN
        .replace("App", "Other")
        .replace("Hello", "other");
    shop.files.write("src/main/java/com/acme/Other.java", other);
    for name in ["server.jar", "unwanted.jar"] {
        shop.files
            .write(name, Library::with("name.txt", name).bytes());
    }
    shop.files.write("src/main/webapp/index.html", "Welcome");
    let mut uncached = gradle.command(&shop.files.path(""));
    uncached.arg("assemble").run().success();
    let war = Archive::open(&shop.files.path("build/libs/shop-1.0.war"));
    assert_eq!(war.files_in("WEB-INF/lib/"), ["snakeyaml-2.4.jar"]);
    assert_eq!(war.files_in("WEB-INF/lib-provided/"), ["server.jar"]);
    assert!(war.has("index.html") && war.has("WEB-INF/web.xml"));
    assert_eq!(war.launch(), "other");
    assert!(shop.files.path("build/libs/shop-1.0-plain.war").exists());
}

pub fn the_recipe_works(gradle: &Gradle) {
    let manual = fs::read_to_string(source_path("docs/gradle.md")).unwrap();
    let mut blocks = manual
        .split("```")
        .filter_map(|text| text.strip_prefix("groovy\n"));
    let shop = GradleProject::new(
        gradle,
        "",
        blocks.find(|block| block.contains("JavaExec")).unwrap(),
    );
    shop.files.bootpack("", &["init", "gradle"]).success();
    shop.build(&["pack"]);
    let archive = Archive::open(&shop.files.path("build/app.jar"));
    assert!(is_ours(&archive));
    assert_eq!(archive.libraries(), ["snakeyaml-2.4.jar"]);
    assert_eq!(archive.launch(), "Hello");
}
