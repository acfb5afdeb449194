//! Builds that must come out as with Spring's plugin, and what shows that each feature worked.

use super::reactor::{Module, SPRING, coordinates, execution, module, plugin_dependency};

pub const OLD: &str = "2.7.18";
pub const BOOT3: &str = "3.5.16";
pub const BOOT4: &str = "4.2.0";

const JAR: &str = "org.apache.maven.plugins:maven-jar-plugin";
pub const SHADE: &str = "org.apache.maven.plugins:maven-shade-plugin:3.6.0";
const SERVLET: &str = "jakarta.servlet:jakarta.servlet-api:6.0.0";
const OPTIONAL: &str = "<optional>true</optional>";
pub const NO_YAML: &str = "<excludes><exclude><groupId>org.yaml</groupId><artifactId>snakeyaml</artifactId></exclude></excludes>";
const OTHER: (&str, &str) = (
    "src/main/java/com/acme/Other.java",
    "package com.acme; public class Other { public static void main(String[] a) {} }",
);
const LAYERS: &str = r#"<layers xmlns="http://www.springframework.org/schema/boot/layers">
    <application><into layer="own"/></application>
    <dependencies><into layer="siblings"><includeModuleDependencies/></into>
    <into layer="yaml"><include>org.yaml:*:*</include></into><into layer="rest"/></dependencies>
    <layerOrder><layer>rest</layer><layer>yaml</layer><layer>siblings</layer><layer>own</layer></layerOrder>
    </layers>"#;

pub enum Effect {
    /// The archive that the following effects are about, in the module; by default its main one.
    At(&'static str),
    /// The archive is not packed, or does not exist.
    Plain,
    /// The entries have this time. Only Spring also sorts the class path, and backdates the file.
    Dated(&'static str),
    Ships(&'static str),
    Lacks(&'static str),
    /// An entry has this text.
    Says(&'static str, &'static str),
    NoEntry(&'static str),
    /// The file has this text outside its entries.
    Holds(&'static str),
    /// The ending of a published file's name, and whether that is packed.
    Publishes(&'static str, bool),
    Runs,
}
use Effect::*;

const MANIFEST: &str = "META-INF/MANIFEST.MF";

const LAYER_INDEX: &str = "BOOT-INF/layers.idx";

pub type Case = (Module, &'static [Effect]);

fn tools(module: Module, more: &str) -> Module {
    let version = if module.boot == BOOT4 { BOOT4 } else { BOOT3 };
    let alone = format!(
        "{more}<exclusions><exclusion>{}</exclusion></exclusions>",
        coordinates("*:*")
    );
    ["devtools", "docker-compose"]
        .iter()
        .fold(module, |module, name| {
            module.dependency(
                &format!("org.springframework.boot:spring-boot-{name}:{version}"),
                &alone,
            )
        })
}

fn scopes(module: Module) -> Module {
    let system = "<scope>system</scope><systemPath>${java.home}/lib/jrt-fs.jar</systemPath>";
    module
        .dependency("com.fasterxml:classmate:1.7.0", "<scope>test</scope>")
        .dependency("org.jspecify:jspecify:1.0.0", OPTIONAL)
        .dependency(SERVLET, "<scope>provided</scope>")
        .dependency("jdk:files:1", system)
}

fn executions(executions: &[(&str, &str)]) -> String {
    let all = executions
        .iter()
        .map(|(id, xml)| execution(id, "repackage", xml));
    format!("<executions>{}</executions>", String::from_iter(all))
}

pub fn war(name: &'static str, boot: &'static str) -> Module {
    module(name, boot)
        .packaging("war")
        .file("src/main/webapp/index.html", "Welcome")
        .file("src/main/webapp/WEB-INF/web.xml", "<web-app/>")
}

/// What is written where, and published.
#[rustfmt::skip]
pub fn outputs() -> Vec<Case> {
    let copy = "<target><copy file='target/later-1.jar' tofile='target/copy.jar'/></target>";
    vec![
        (module("plain", BOOT3), &[Ships("core-1.jar"), Says(LAYER_INDEX, "core-1.jar"), Publishes(".jar", true), Runs]),
        (module("skip", BOOT3).configured("<skip>true</skip>"), &[Plain, Publishes(".jar", false)]),
        (module("skip-property", OLD).rest("<properties><spring-boot.repackage.skip>true</spring-boot.repackage.skip></properties>"), &[Plain]),
        (module("unbound", BOOT4).spring("<executions><execution><id>repackage</id><phase>none</phase></execution></executions>"), &[Plain]),
        (module("pom", BOOT4).packaging("pom"), &[Plain]),
        (module("classifier", BOOT4).configured("<classifier>exec</classifier>"),
            &[At("target/classifier-1-exec.jar"), Publishes(".jar", false), Publishes("-exec.jar", true), Runs]),
        (module("source", BOOT3).execution(JAR, "jar", "<classifier>task</classifier><archive><manifestEntries><Kind>task</Kind></manifestEntries></archive>")
            .spring("<executions><execution><id>repackage</id><phase>verify</phase></execution></executions>").configured("<classifier>task</classifier>"),
            &[At("target/source-1-task.jar"), Says(MANIFEST, "Kind: task"), Publishes("-task.jar", true)]),
        (module("detached", OLD).configured("<attach>false</attach>"), &[Publishes(".jar", false), Runs]),
        (module("detached-classifier", BOOT3).configured("<attach>false</attach><classifier>exec</classifier>"),
            &[At("target/detached-classifier-1-exec.jar"), Publishes(".jar", false)]),
        (module("elsewhere", BOOT3).configured("<outputDirectory>target/out</outputDirectory><finalName>app</finalName>"),
            &[At("target/out/app.jar"), Publishes(".jar", true)]),
        (module("later", BOOT3).execution("org.apache.maven.plugins:maven-antrun-plugin:3.1.0", "run", copy), &[At("target/copy.jar"), Runs]),
        (module("twice", BOOT3).spring(&executions(&[("repackage", NO_YAML), ("again", "")])), &[Lacks("snakeyaml")]),
        (module("two", BOOT4).file(OTHER.0, OTHER.1).spring(&executions(&[
            ("repackage", "<classifier>a</classifier><mainClass>com.acme.App</mainClass>"),
            ("b", "<classifier>b</classifier><mainClass>com.acme.Other</mainClass>")])),
            &[At("target/two-1-a.jar"), Runs, At("target/two-1-b.jar"), Says(MANIFEST, "com.acme.Other")]),
        (module("start-class", OLD).file(OTHER.0, OTHER.1).rest("<properties><start-class>com.acme.Other</start-class></properties>"),
            &[Says(MANIFEST, "Start-Class: com.acme.Other")]),
        (module("jar-plugin", BOOT4).file(OTHER.0, OTHER.1).file("src/main/resources/secret.txt", "").plugin(JAR,
            "<configuration><excludes><exclude>secret.txt</exclude></excludes><archive><manifest><mainClass>com.acme.Other</mainClass></manifest></archive></configuration>"),
            &[Says(MANIFEST, "Start-Class: com.acme.Other"), NoEntry("BOOT-INF/classes/secret.txt")]),
        (module("zip", BOOT3).configured("<layout>ZIP</layout>"), &[Says(MANIFEST, "PropertiesLauncher"), Runs]),
        (module("dir", OLD).rest("<properties><spring-boot.repackage.layout>DIR</spring-boot.repackage.layout></properties>"), &[Says(MANIFEST, "loader.PropertiesLauncher")]),
        (module("jar", BOOT4).configured("<layout>JAR</layout><includeTools>false</includeTools>"), &[Says(MANIFEST, "JarLauncher")]),
        (module("script", BOOT3).configured("<executable>true</executable>").rest("<name>A shop</name><description>Sells\n  things</description>"),
            &[Holds("Description:       Sells things"), Runs]),
        (module("own-script", OLD).file("run.sh", "#!/bin/sh\n# {{initInfoProvides}} {{team}} {{size:small}}\n").configured(
            "<embeddedLaunchScript>run.sh</embeddedLaunchScript><embeddedLaunchScriptProperties><team>red</team></embeddedLaunchScriptProperties>"),
            &[Holds("# own-script red small")]),
        (module("classic", BOOT3).configured("<loaderImplementation>CLASSIC</loaderImplementation>"),
            &[Says("org/springframework/boot/loader/jar/JarFile.class", ""), Ships("spring-boot-jarmode-tools-3.5.16.jar"), Runs]),
        (module("classic-layertools", "3.2.12").configured("<loaderImplementation>CLASSIC</loaderImplementation>"), &[Ships("spring-boot-jarmode-layertools-3.2.12.jar"), Runs]),
        (module("timestamp", BOOT4).rest("<properties><project.build.outputTimestamp>2024-05-06T00:00:00Z</project.build.outputTimestamp></properties>"),
            &[Dated("2024-05-06 00:00:00")]),
        (module("shaded", BOOT3).execution(SHADE, "shade", "<createDependencyReducedPom>false</createDependencyReducedPom><artifactSet><includes><include>com.acme:core</include></includes></artifactSet>")
            .spring("<executions><execution><id>repackage</id><phase>verify</phase></execution></executions>"), &[Says("BOOT-INF/classes/core.txt", "core")]),
    ]
}

/// Which libraries go in, and how. The build has the profile `lean`, and `-Dleft.out=org.slf4j`.
#[rustfmt::skip]
pub fn libraries() -> Vec<Case> {
    let lean = format!("<profiles><profile><id>lean</id><build><plugins><plugin>{}<configuration>{NO_YAML}</configuration></plugin></plugins></build></profile></profiles>", coordinates(SPRING));
    let extra = |module: Module| module.dependency("com.acme:core:1", "<classifier>extra</classifier>");
    let unpack = format!("<requiresUnpack><dependency>{}</dependency><dependency>{}</dependency></requiresUnpack>", coordinates("org.yaml:snakeyaml"), coordinates("no:such"));
    vec![
        (module("exclude", OLD).configured(NO_YAML), &[Lacks("snakeyaml"), Ships("slf4j")]),
        (extra(module("exclude-text", BOOT3)).configured("<excludes><exclude>org.yaml:snakeyaml</exclude><exclude>com.acme:core:extra</exclude><exclude>org.slf4j:*</exclude></excludes>"),
            &[Lacks("snakeyaml"), Lacks("core-1-extra"), Ships("core-1.jar"), Ships("slf4j")]),
        (module("exclude-property", BOOT4).rest("<properties><spring-boot.excludes>org.yaml:snakeyaml,com.acme:core</spring-boot.excludes></properties>"), &[Lacks("snakeyaml"), Lacks("core")]),
        (module("profile", BOOT3).rest(&lean), &[Lacks("snakeyaml")]),
        (module("groups", BOOT4).configured("<excludeGroupIds>${left.out}, com.acme,org</excludeGroupIds>"), &[Lacks("slf4j"), Lacks("core"), Ships("snakeyaml")]),
        (module("include", "3.2.12").configured(&NO_YAML.replace("exclude", "include")), &[Ships("snakeyaml"), Lacks("slf4j")]),
        (scopes(module("scopes-2", OLD)), &[Ships("jakarta.servlet"), Ships("jspecify"), Lacks("classmate"), Lacks("files")]),
        (scopes(module("scopes-3", BOOT3)).configured("<includeOptional>false</includeOptional><includeSystemScope>true</includeSystemScope>"), &[Lacks("jspecify"), Ships("files-1.jar")]),
        (scopes(module("scopes-4", BOOT4)), &[Lacks("jspecify")]),
        (scopes(module("optional-4", BOOT4)).configured("<includeOptional>true</includeOptional>"), &[Ships("jspecify")]),
        (tools(module("tools-2", OLD), ""), &[Lacks("spring-boot-devtools"), Ships("spring-boot-docker")]),
        (tools(module("devtools-3", BOOT3), OPTIONAL).configured("<excludeDevtools>false</excludeDevtools>"), &[Ships("spring-boot-devtools"), Lacks("spring-boot-docker")]),
        (tools(module("compose-4", BOOT4), "").configured("<excludeDockerCompose>false</excludeDockerCompose>"), &[Lacks("spring-boot-devtools"), Ships("spring-boot-docker")]),
        (tools(module("devtools-4", BOOT4), "").configured("<excludeDevtools>false</excludeDevtools>"), &[Ships("spring-boot-devtools")]),
        (tools(module("optional-tools-4", BOOT4), OPTIONAL).configured("<excludeDevtools>false</excludeDevtools>"), &[Lacks("spring-boot-devtools")]),
        (module("unpack", BOOT3).configured(&unpack), &[Holds("snakeyaml-2.4.jarUNPACK")]),
        (module("clash", BOOT3).dependency("org.acme:core:1", ""), &[Ships("com.acme-core-1.jar"), Ships("org.acme-core-1.jar")]),
        (module("hidden-clash", BOOT4).dependency("org.acme:core:1", "").configured("<excludeGroupIds>org.acme</excludeGroupIds>"), &[Ships("com.acme-core-1.jar")]),
        (module("no-layers", OLD).configured("<layers><enabled>false</enabled></layers>"), &[NoEntry(LAYER_INDEX)]),
        (module("layers", BOOT3).file("layers.xml", LAYERS).configured("<layers><configuration>layers.xml</configuration></layers>"), &[Says(LAYER_INDEX, "siblings")]),
        (module("rules", "").file("src/main/resources/META-INF/spring/layers/ours.xml", LAYERS), &[Plain]),
        (module("named-layers", BOOT4).dependency("com.acme:rules:1", "").spring(&plugin_dependency("rules")).configured("<layers><configurationName>ours</configurationName></layers>"),
            &[Says(LAYER_INDEX, "siblings")]),
        (module("types", BOOT4).dependency("com.acme:list:1", "<type>pom</type>").dependency("com.acme:core:1", "<type>test-jar</type><classifier>extra</classifier>"),
            &[Ships("core-1-extra.jar"), Lacks("list")]),
        (module("list", "").packaging("pom"), &[Plain]),
        (war("base", "").file("src/main/webapp/base.html", "Base"), &[Plain]),
        (war("overlay", BOOT3).dependency("com.acme:base:1", "<type>war</type>").configured(NO_YAML), &[Says("base.html", "Base"), Lacks("snakeyaml")]),
        (scopes(war("war", BOOT3)), &[Says("WEB-INF/classpath.idx", "lib-provided/jakarta.servlet"), Says("index.html", "Welcome"), Publishes(".war", true), Runs]),
        (tools(war("war-exclude", BOOT4), "").configured(NO_YAML).configured("<layout>WAR</layout><classifier>exec</classifier>"),
            &[At("target/war-exclude-1-exec.war"), Lacks("snakeyaml"), Lacks("spring-boot-devtools"), Publishes(".war", false)]),
        (extra(war("war-include", OLD)).configured(&format!("<includes><include>{}<classifier>extra</classifier></include></includes>", coordinates("com.acme:core"))),
            &[Ships("core-1-extra"), Lacks("core-1.jar"), Lacks("snakeyaml")]),
    ]
}
