//! Modules that use Shade, between them with each of its parameters.

use super::cases::BOOT3;
use super::reactor::{Module, SPRING, coordinates, execution, module, pom};

pub const PLUGIN: &str = "org.apache.maven.plugins:maven-shade-plugin";
const LATEST: &str = "3.6.2";
const MAIN: &str = "<mainClass>com.acme.Show</mainClass>";
/// It prints where two of snakeyaml's classes are, once they have worked together.
const SHOW: &str = "package com.acme; public class Show { public static void main(String[] a) {\
    Object node = new org.yaml.snakeyaml.Yaml().represent(1);\
    System.out.println(org.yaml.snakeyaml.Yaml.class.getName() + ' ' + node.getClass().getName()); } }";

pub fn shaded(name: &'static str, configuration: &str) -> Module {
    with_version(name, LATEST, &[configuration])
}

pub fn with_version(name: &'static str, version: &str, configurations: &[&str]) -> Module {
    let executions = configurations.iter().zip(1..);
    let executions: String = executions
        .map(|(configuration, id)| execution(&format!("n{id}"), "shade", configuration))
        .collect();
    module(name, "")
        .file("src/main/java/com/acme/Show.java", SHOW)
        .plugin(
            &format!("{PLUGIN}:{version}"),
            &format!("<executions>{executions}</executions>"),
        )
}

/// From `include` or `exclude`, and patterns with spaces between them.
pub fn list(name: &str, patterns: &str) -> String {
    let item = |pattern| format!("<{name}>{pattern}</{name}>");
    let items: String = patterns.split(' ').map(item).collect();
    format!("<{name}s>{items}</{name}s>")
}

pub fn relocations(rules: &[(&str, &str, &str)]) -> String {
    let rule = |(from, to, more): &(&str, &str, &str)| {
        format!(
            "<relocation><pattern>{from}</pattern><shadedPattern>{to}</shadedPattern>{more}</relocation>"
        )
    };
    let rules: String = rules.iter().map(rule).collect();
    format!("<relocations>{rules}</relocations>")
}

pub fn filters(filters: &[(&str, &str)]) -> String {
    let filter = |(artifact, rest): &(&str, &str)| {
        format!("<filter><artifact>{artifact}</artifact>{rest}</filter>")
    };
    let filters: String = filters.iter().map(filter).collect();
    format!("<filters>{filters}</filters>")
}

/// A name without a package is one of Shade's.
pub fn transformers(transformers: &[(&str, &str)]) -> String {
    let transformer = |(name, rest): &(&str, &str)| {
        let class = match name.starts_with("org.") {
            true => name.to_string(),
            false => format!("org.apache.maven.plugins.shade.resource.{name}Transformer"),
        };
        format!("<transformer implementation='{class}'>{rest}</transformer>")
    };
    let all: String = transformers.iter().map(transformer).collect();
    format!("<transformers>{all}</transformers>")
}

pub fn main_class() -> String {
    transformers(&[("ManifestResource", MAIN)])
}

/// A library with a file for every transformer.
#[rustfmt::skip]
fn library(name: &'static str, ordinal: u32) -> Module {
    let mojo = format!("<mojo><goal>{name}</goal><implementation>org.yaml.snakeyaml.Yaml</implementation></mojo>");
    let component = format!("<component><role>a.{name}</role><implementation>org.yaml.snakeyaml.Yaml</implementation></component>");
    module(name, "")
        .file("src/main/resources/joined.txt", name)
        .file("src/main/resources/org/yaml/joined.txt", name)
        .file("src/main/resources/unwanted.bin", name)
        .file("src/main/resources/texts_en.properties", &format!("{name}=1"))
        .file("src/main/resources/ranked.properties", &format!("rank={ordinal}\nwho={name}\n{name}=1"))
        .file("src/main/resources/profile.properties", &format!("config_ordinal={ordinal}\nwho={name}"))
        .file("src/main/resources/META-INF/openwebbeans/openwebbeans.properties", &format!("configuration.ordinal={ordinal}\nwho={name}"))
        .file("src/main/resources/beans.xml", &format!("<beans><{name}/></beans>"))
        .file("src/main/resources/META-INF/LICENSE", name)
        .file("src/main/resources/META-INF/NOTICE", &format!("Made by {name}\n"))
        .file("src/main/resources/META-INF/spring.factories", &format!("a.Key=a.{name}\n"))
        .file("src/main/resources/META-INF/spring.handlers", &format!("{name}=a.Handler\n"))
        .file("src/main/resources/META-INF/services/org.yaml.Service", &format!("org.yaml.{name}.Provider\n"))
        .file("src/main/resources/META-INF/sisu/javax.inject.Named", &format!("org.yaml.{name}.Named\n"))
        .file("src/main/resources/META-INF/groovy/org.codehaus.groovy.runtime.ExtensionModule",
            &format!("moduleName={name}\nmoduleVersion=1\nextensionClasses=a.{name}\n"))
        .file("src/main/resources/META-INF/plexus/components.xml", &format!("<component-set><components>{component}</components></component-set>"))
        .file("src/main/resources/META-INF/maven/plugin.xml", &format!("<plugin><mojos>{mojo}</mojos></plugin>"))
}

#[rustfmt::skip]
fn transformed() -> Module {
    let configuration = transformers(&[
        ("ManifestResource", &format!("{MAIN}<manifestEntries><Team>red</Team><Start-Class>a.B</Start-Class></manifestEntries>")),
        ("Appending", "<resource>joined.txt</resource>"),
        ("Appending", "<resource>inner/yaml/joined.txt</resource>"),
        ("Appending", "<resource>META-INF/spring.handlers</resource>"),
        ("DontIncludeResource", "<resource>.bin</resource>"),
        ("IncludeResource", "<resource>docs/added.txt</resource><file>added.txt</file>"),
        ("ResourceBundleAppending", "<basename>texts</basename>"),
        ("properties.Properties", "<resource>ranked.properties</resource><ordinalKey>rank</ordinalKey>"),
        ("properties.MicroprofileConfig", "<resource>profile.properties</resource>"),
        ("properties.OpenWebBeansProperties", ""),
        ("XmlAppending", "<resource>beans.xml</resource>"),
        ("ApacheLicenseResource", ""),
        ("ApacheNoticeResource", "<projectName>Shop</projectName>"),
        ("GroovyResource", "<extModuleName>both</extModuleName>"),
        ("ServicesResource", ""),
        ("SisuIndexResource", ""),
        ("ComponentsXmlResource", ""),
        ("PluginXmlResource", ""),
        ("org.springframework.boot.maven.PropertiesMergingResourceTransformer", "<resource>META-INF/spring.factories</resource>"),
    ]) + &relocations(&[("org.yaml", "inner.yaml", "")])
        + &filters(&[("*:right", &list("exclude", "joined.txt")), ("*:*", &list("exclude", "docs/**"))]);
    let spring = coordinates(&format!("{SPRING}:{BOOT3}"));
    let plugin = format!("<dependencies><dependency>{spring}</dependency></dependencies><executions>{}</executions>",
        execution("only", "shade", &configuration));
    module("transformed", "")
        .dependency("com.acme:left:1", "")
        .dependency("com.acme:right:1", "")
        .file("src/main/java/com/acme/Show.java", SHOW)
        .file("src/main/resources/joined.txt", "own")
        .file("added.txt", "added")
        .plugin(&format!("{PLUGIN}:{LATEST}"), &plugin)
}

/// Shade writes the jars of sources itself, with the transformers that the main jar has used.
#[rustfmt::skip]
fn with_sources() -> Module {
    let configuration = transformers(&[("ManifestResource", MAIN), ("ServicesResource", ""), ("SisuIndexResource", ""),
        ("ComponentsXmlResource", ""), ("Appending", "<resource>joined.txt</resource>")])
        + &relocations(&[("org.yaml", "inner.yaml", "")])
        + "<createSourcesJar>true</createSourcesJar><createTestSourcesJar>true</createTestSourcesJar>\
           <shadeSourcesContent>true</shadeSourcesContent>";
    let sources = execution("main", "jar-no-fork", "") + &execution("test", "test-jar-no-fork", "");
    module("sources", "")
        .plugin("org.apache.maven.plugins:maven-source-plugin:3.3.1", &format!("<executions>{sources}</executions>"))
        .plugin(&format!("{PLUGIN}:{LATEST}"), &format!("<executions>{}</executions>", execution("only", "shade", &configuration)))
        .dependency("com.acme:left:1", "")
        .file("src/main/java/com/acme/Show.java", SHOW)
        .file("src/main/resources/joined.txt", "own")
        .file("src/main/resources/META-INF/services/org.yaml.Service", "org.yaml.own.Provider\n")
        .file("src/test/java/com/acme/Check.java", "package com.acme; class Check { org.yaml.snakeyaml.Yaml yaml; }")
}

/// Its reduced POM lists a dated snapshot, which a repository in the module's folder serves.
#[rustfmt::skip]
fn with_snapshot(name: &'static str, uses_base: bool) -> Module {
    let configuration = format!("<useBaseVersion>{uses_base}</useBaseVersion><shadedGroupFilter>org.y</shadedGroupFilter>\
        <promoteTransitiveDependencies>true</promoteTransitiveDependencies>\
        <generateUniqueDependencyReducedPom>true</generateUniqueDependencyReducedPom>");
    shaded(name, &(main_class() + &configuration))
        .dependency("com.acme:nightly:1-20240506.000000-1", "<type>txt</type>")
        .rest("<repositories><repository><id>own</id><url>${project.baseUri}served</url></repository></repositories>")
        .file("served/com/acme/nightly/1-SNAPSHOT/nightly-1-20240506.000000-1.txt", "")
        .file("served/com/acme/nightly/1-SNAPSHOT/nightly-1-20240506.000000-1.pom", &pom(&coordinates("com.acme:nightly:1-SNAPSHOT")))
}

/// Those with a main class are also started.
#[rustfmt::skip]
pub fn honoured() -> Vec<Module> {
    let only_core = format!("<artifactSet>{}</artifactSet>", list("include", "com.acme:core"));
    vec![
        library("left", 2),
        library("right", 1),
        transformed(),
        with_sources(),
        with_snapshot("dated", false),
        with_snapshot("undated", true),
        shaded("placed", &(main_class() + "<shadedArtifactAttached>true</shadedArtifactAttached><shadedArtifactId>other</shadedArtifactId>\
            <outputDirectory>target/out</outputDirectory>")),
        shaded("plain", &main_class())
            .plugin("org.apache.maven.plugins:maven-jar-plugin", "<configuration><archive><manifest>\
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries></manifest></archive></configuration>")
            .dependency("org.acme:core:1", "<optional>true</optional>")
            .dependency("com.acme:left:1", "<scope>provided</scope>"),
        // It sees `plain` as a module does, and holds bootpack's record of it.
        with_version("later", "3.2.4", &[&(main_class() + "<promoteTransitiveDependencies>true</promoteTransitiveDependencies>"
            + &format!("<artifactSet>{}</artifactSet>", list("exclude", "org.slf4j")))])
            .dependency("com.acme:plain:1", ""),
        shaded("relocated", &(transformers(&[("ManifestResource", "<mainClass>app.acme.Show</mainClass>")]) + &relocations(&[
            ("org.yaml.snakeyaml.err", "", ""),
            ("org.yaml", "one.yaml", &list("exclude", "org.yaml.snakeyaml.nodes.* org/yaml/snakeyaml/events/** org.yaml.kept.* **/*.xml **/Yaml.class")),
            ("org.yaml.snakeyaml.nodes", "two.nodes", ""),
            ("org.yaml.snakeyaml.reader", "never.reader", ""),
            ("org.slf4j.", "one.log.", &list("include", "org.slf4j.spi.*")),
            ("org.slf4j.spi", "never.spi", ""),
            ("org/slf4j/event", "two/event", ""),
            ("org.slf4j.*", "never.log", ""),
            ("com.acme", "app.acme", ""),
        ])))
            .file("src/main/resources/org/yaml/kept/a.txt", "")
            .file("src/main/resources/org/yaml/kept/deeper/a.txt", "")
            .file("src/main/resources/org/yaml/a.xml", "")
            .file("src/main/resources/org/yaml/xml/a.txt", ""),
        with_version("filtered", "3.6.0", &[&(filters(&[
            ("*:*", &list("exclude", "META-INF/maven/ /core.txt **.md")),
            ("com.acme:filtered", &list("exclude", "**/App.class")),
            ("org.slf4j:*", &list("include", "org/slf4j/spi/** org/slf4j/L?gger.class")),
            ("com.acme:core:extra", &list("exclude", "**")),
            ("org.acme:core", &(list("include", "none") + "<excludeDefaults>false</excludeDefaults>")),
        ]) + &main_class() + "<keepDependenciesWithProvidedScope>true</keepDependenciesWithProvidedScope>\
            <dependencyReducedPomLocation>target/reduced.xml</dependencyReducedPomLocation>")])
            .dependency("org.acme:core:1", "")
            .dependency("com.acme:core:1", "<classifier>extra</classifier>")
            .file("src/main/resources/a.md", "")
            .file("src/main/resources/deep/b.md", ""),
        with_version("named", LATEST, &[
            &format!("<artifactSet>{}</artifactSet><outputFile>target/else/where.jar</outputFile><createDependencyReducedPom>false</createDependencyReducedPom>\
                <extraJars><a>../twin/target/core-1.jar</a></extraJars><extraArtifacts><a>org.slf4j:slf4j-nop:2.0.17</a></extraArtifacts>",
                list("include", "org.slf4j")),
            &format!("{only_core}<finalName>renamed</finalName><useDependencyReducedPomInJar>true</useDependencyReducedPomInJar>"),
            &format!("<artifactSet>{}</artifactSet><outputFile>target/libraries.jar</outputFile>", list("exclude", "*:named")),
            "<skip>true</skip><minimizeJar>true</minimizeJar>",
            &(main_class() + "<shadedArtifactAttached>true</shadedArtifactAttached><shadedClassifierName>all</shadedClassifierName>"),
        ]),
        with_version("twice", LATEST, &[
            &(only_core + "<shadeTestJar>true</shadeTestJar>"),
            &(main_class() + &relocations(&[("org.yaml", "inner.yaml", "")])),
        ]).rest("<properties><project.build.outputTimestamp>2024-05-06T00:00:00Z</project.build.outputTimestamp></properties>"),
    ]
}
