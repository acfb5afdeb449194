//! What the plugin cannot honour fails its module, by name.

use super::cases::{BOOT3, BOOT4, OLD, SHADE, war};
use super::reactor::{Module, OURS, coordinates, module, plugin_dependency, pom, reactor};
use super::{is_ours, mvn};
use crate::support::Archive;

const LATER: &str = "9.0.0";
const FACTORY: &str = "org.springframework.boot.loader.tools.LayoutFactory=com.acme.Odd";

/// A later Spring Boot's plugin. It has no classes, and none are loaded.
fn later_descriptor() -> String {
    format!(
        "<plugin>{}<goalPrefix>spring-boot</goalPrefix><mojos><mojo><goal>repackage</goal>\
         <phase>package</phase><implementation>absent.Mojo</implementation><parameters>\
         <parameter><name>sparkle</name><type>boolean</type></parameter></parameters><configuration>\
         <sparkle default-value='false'>${{spring-boot.sparkle}}</sparkle></configuration>\
         </mojo></mojos></plugin>",
        coordinates(&format!(
            "org.springframework.boot:spring-boot-maven-plugin:{LATER}"
        ))
    )
}

fn shaded(name: &'static str, configuration: &str) -> Module {
    let plain = "<createDependencyReducedPom>false</createDependencyReducedPom>";
    let after_shade = format!(
        "<executions><execution><phase>verify</phase><goals><goal>repackage</goal></goals>\
         </execution></executions><configuration>{configuration}</configuration>"
    );
    module(name, "")
        .execution(SHADE, "shade", plain)
        .plugin(OURS, &after_shade)
}

#[test]
fn each_fails_its_module_and_names_the_cause() {
    #[rustfmt::skip]
    let refused = [
        (module("none", BOOT3).configured("<layout>NONE</layout>"), "`layout` NONE"),
        (war("zip-war", OLD).configured("<layout>ZIP</layout>"), "`layout` ZIP for a war"),
        (module("factory", BOOT4).configured("<layoutFactory implementation='com.acme.Odd'/>"), "`layoutFactory`"),
        (module("found-factory", BOOT3).spring(&plugin_dependency("odd")), "LayoutFactory `com.acme.Odd`"),
        (module("no-rules", BOOT4).configured("<layers><configurationName>absent</configurationName></layers>"), "layers/absent.xml"),
        (module("later", LATER).configured("<sparkle>true</sparkle>"), "parameter `sparkle`"),
        (module("later-property", LATER).rest("<properties><spring-boot.sparkle>true</spring-boot.sparkle></properties>"), "parameter `sparkle`"),
        (shaded("shaded", ""), "maven-shade-plugin has replaced"),
        (module("output", BOOT3).plugin(OURS, "<configuration><arguments><a>--output=a.jar</a></arguments></configuration>"), "`--output=a.jar`"),
        (module("two", BOOT3).execution(OURS, "repackage", "<layout>ZIP</layout>"), "Two executions"),
        (module("no-extension", BOOT3).plugin(OURS, "<extensions>false</extensions>\
            <executions><execution><goals><goal>repackage</goal></goals></execution></executions>"), "<extensions>true</extensions>"),
        (module("switch", BOOT3).rest("<properties><bootpack.enabled>no</bootpack.enabled></properties>"), "bootpack.enabled is `no`"),
        (module("no-binary", BOOT3).rest("<properties><bootpack.binary>/absent</bootpack.binary></properties>"), "`/absent` is missing"),
        (module("other-binary", BOOT3).rest(&format!("<properties><bootpack.binary>{}</bootpack.binary></properties>", "${project.basedir}/old")),
            "is bootpack 0.0.1"),
    ];
    let accepted = [
        module("later-unset", LATER),
        shaded("wrapped", "<wrapShaded>true</wrapShaded>"),
        module("unused-factory", BOOT3)
            .spring(&plugin_dependency("odd"))
            .configured("<layout>JAR</layout>"),
    ];
    let mut modules = vec![
        module("odd", "").file("src/main/resources/META-INF/spring.factories", FACTORY),
        module("spring", "").file(
            "src/main/resources/META-INF/maven/plugin.xml",
            &later_descriptor(),
        ),
    ];
    modules.extend(
        refused
            .iter()
            .map(|(module, _)| module.clone())
            .chain(accepted.clone()),
    );
    let checkout = reactor(&modules);
    let later = coordinates(&format!(
        "org.springframework.boot:spring-boot-maven-plugin:{LATER}"
    ));
    let parent = format!("<parent>{}</parent>", coordinates("com.acme:top:1"));
    checkout.write("spring/pom.xml", pom(&(parent + &later)));
    checkout.write(
        "other-binary/old",
        "#!/bin/sh\necho bootpack 0.0.1\n[ \"$1\" = --version ]\n",
    );
    crate::support::Access::set(&checkout.path("other-binary/old"), 0o755);
    checkout.init("maven");

    let log = mvn(39, &checkout, &["verify", "--fail-at-end"]);
    for (module, cause) in refused {
        let is_report = |line: &&str| line.contains(&format!(" on project {}: ", module.name));
        let report = log.stdout.lines().find(is_report).unwrap_or_default();
        assert!(report.contains(cause), "{}: {log}", module.name);
    }
    for Module { name, .. } in accepted {
        let jar = checkout.path(&format!("{name}/target/{name}-1.jar"));
        assert!(is_ours(&Archive::open(&jar)), "{name}: {log}");
    }
}
