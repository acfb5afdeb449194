//! Many small builds as the modules of one, since starting Maven costs more than a module does.

use crate::support::{Checkout, printing_main};

/// The main class prints its name.
pub const GREETING: &str = "com.acme.App";

/// A module that depends on `core`, snakeyaml and slf4j-api, and has Spring's `repackage`.
#[derive(Clone, Default)]
pub struct Module {
    pub name: &'static str,
    pub packaging: &'static str,
    /// The version of Spring's plugin; empty for no such plugin.
    pub boot: &'static str,
    configuration: String,
    dependencies: String,
    /// In Spring's `<plugin>`.
    spring: String,
    /// After Spring's.
    plugins: String,
    /// In `<project>`.
    rest: String,
    files: Vec<(&'static str, String)>,
}

pub fn module(name: &'static str, boot: &'static str) -> Module {
    Module {
        name,
        boot,
        packaging: "jar",
        ..Module::default()
    }
}

/// From `group:artifact:version`.
pub fn coordinates(text: &str) -> String {
    let parts = ["groupId", "artifactId", "version"]
        .into_iter()
        .zip(text.split(':'));
    parts
        .map(|(name, value)| format!("<{name}>{value}</{name}>"))
        .collect()
}

pub fn execution(id: &str, goal: &str, configuration: &str) -> String {
    format!(
        "<execution><id>{id}</id><phase>package</phase><goals><goal>{goal}</goal></goals>\
         <configuration>{configuration}</configuration></execution>"
    )
}

impl Module {
    pub fn packaging(self, packaging: &'static str) -> Self {
        Self { packaging, ..self }
    }

    pub fn configured(mut self, xml: &str) -> Self {
        self.configuration += xml;
        self
    }

    pub fn dependency(mut self, name: &str, more: &str) -> Self {
        self.dependencies += &format!("<dependency>{}{more}</dependency>", coordinates(name));
        self
    }

    pub fn spring(mut self, xml: &str) -> Self {
        self.spring += xml;
        self
    }

    pub fn plugin(mut self, name: &str, xml: &str) -> Self {
        self.plugins += &format!("<plugin>{}{xml}</plugin>", coordinates(name));
        self
    }

    pub fn execution(self, plugin: &str, goal: &str, configuration: &str) -> Self {
        let execution = execution("more", goal, configuration);
        self.plugin(plugin, &format!("<executions>{execution}</executions>"))
    }

    pub fn rest(mut self, xml: &str) -> Self {
        self.rest += xml;
        self
    }

    pub fn file(mut self, path: &'static str, text: &str) -> Self {
        self.files.push((path, text.to_owned()));
        self
    }

    fn write(&self, checkout: &Checkout) {
        let Self {
            name,
            packaging,
            boot,
            configuration,
            dependencies,
            spring,
            plugins,
            rest,
            files,
        } = self;
        let spring = match *boot {
            "" => String::new(),
            _ => format!(
                "<plugin>{}<configuration>{configuration}</configuration>{spring}</plugin>",
                coordinates(&format!("{SPRING}:{boot}"))
            ),
        };
        let usual = [
            "com.acme:core:1",
            "org.yaml:snakeyaml:2.4",
            "org.slf4j:slf4j-api:2.0.17",
        ]
        .map(|name| format!("<dependency>{}</dependency>", coordinates(name)))
        .concat();
        let pom = format!(
            "<artifactId>{name}</artifactId><packaging>{packaging}</packaging>\
             <dependencies>{usual}{dependencies}</dependencies>\
             <build><plugins>{spring}{plugins}</plugins></build>{rest}"
        );
        write_child(checkout, name, &pom);
        checkout.write(
            &format!("{name}/src/main/java/com/acme/App.java"),
            printing_main(GREETING),
        );
        for (path, text) in files {
            checkout.write(&format!("{name}/{path}"), text);
        }
    }
}

pub const SPRING: &str = "org.springframework.boot:spring-boot-maven-plugin";
pub const OURS: &str = "bootpack:bootpack-maven-plugin";

fn write_child(checkout: &Checkout, folder: &str, body: &str) {
    let parent = format!("<parent>{}</parent>", coordinates("com.acme:top:1"));
    checkout.write(
        &format!("{folder}/pom.xml"),
        pom(&format!("{parent}{body}")),
    );
}

pub fn pom(body: &str) -> String {
    format!("<project><modelVersion>4.0.0</modelVersion>{body}</project>")
}

/// One version of each for every Maven, and Spring's execution as its starter parent has it.
pub fn managed_plugins() -> String {
    let versions = [
        "resources-plugin:3.3.1",
        "compiler-plugin:3.14.1",
        "surefire-plugin:3.5.6",
        "jar-plugin:3.4.2",
        "war-plugin:3.4.0",
        "install-plugin:3.1.4",
        "deploy-plugin:3.1.4",
    ];
    let plugin = |name| {
        let name = format!("org.apache.maven.plugins:maven-{name}");
        format!("<plugin>{}</plugin>", coordinates(&name))
    };
    format!(
        "<pluginManagement><plugins>{}<plugin>{}<executions><execution><id>repackage</id>\
         <goals><goal>repackage</goal></goals></execution></executions><configuration>\
         <mainClass>${{start-class}}</mainClass></configuration></plugin></plugins></pluginManagement>",
        versions.map(plugin).concat(),
        coordinates(&format!("{SPRING}:3.5.16"))
    )
}

pub const PROPERTIES: &str = "<properties><maven.compiler.release>17</maven.compiler.release>\
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>\
    <maven.test.skip>true</maven.test.skip><maven.install.skip>true</maven.install.skip></properties>";

/// These modules, after two libraries: `core`, which has a second jar with the classifier `extra`,
/// and its namesake in another group.
pub fn reactor(modules: &[Module]) -> Checkout {
    let checkout = Checkout::empty();
    let extra = execution("extra", "jar", "<classifier>extra</classifier>");
    let core = format!(
        "<artifactId>core</artifactId><build><finalName>renamed</finalName><plugins><plugin>\
         <artifactId>maven-jar-plugin</artifactId><executions>{extra}</executions>\
         </plugin></plugins></build>"
    );
    write_child(&checkout, "core", &core);
    write_child(&checkout, "twin", &coordinates("org.acme:core"));
    for name in ["core", "twin"] {
        checkout.write(&format!("{name}/src/main/resources/{name}.txt"), name);
    }
    let names = ["core", "twin"]
        .into_iter()
        .chain(modules.iter().map(|module| module.name));
    let list: String = names
        .map(|name| format!("<module>{name}</module>"))
        .collect();
    let top = format!(
        "{}<packaging>pom</packaging><modules>{list}</modules>{PROPERTIES}<build>{}</build>",
        coordinates("com.acme:top:1"),
        managed_plugins()
    );
    checkout.write("pom.xml", pom(&top));
    modules.iter().for_each(|module| module.write(&checkout));
    checkout
}

pub fn plugin_dependency(name: &str) -> String {
    let name = coordinates(&format!("com.acme:{name}:1"));
    format!("<dependencies><dependency>{name}</dependency></dependencies>")
}
