//! What `init` does to a project's files.

use crate::support::{Access, Checkout, files_under};

const HEAD: &str =
    "<project>\n  <modelVersion>4.0.0</modelVersion>\n  <artifactId>café</artifactId>\n";

#[test]
fn changes_build_files_only_when_asked_and_only_once() {
    for tool in ["maven", "gradle"] {
        let checkout = Checkout::modules_without(&["app/build.gradle"]);
        let files = || files_under(&checkout.path(""));
        let before = files();
        let printed = checkout.bootpack("", &["init", tool, "--print"]).success();
        assert!(printed.stdout.contains("Add to "), "{printed}");
        assert!(files() == before);

        checkout.bootpack("", &["init", tool]).success();
        let mut after = files();
        let jar = after
            .keys()
            .find(|path| path.ends_with(".jar"))
            .unwrap()
            .clone();
        after.retain(|path, _| before.contains_key(path));
        assert!(after == before);

        checkout.init(tool);
        let after_init = files();
        assert!(
            before
                .iter()
                .any(|(path, bytes)| after_init[path] != *bytes)
        );
        checkout.write(&jar, "damaged");
        let noted = checkout.bootpack("", &["init", tool]).success();
        assert!(noted.stderr.contains("out of date"), "{noted}");
        checkout.init(tool);
        assert!(files() == after_init);
    }
}

#[test]
fn an_edited_file_keeps_its_mode_and_owner() {
    for (tool, build_file) in [("maven", "pom.xml"), ("gradle", "build.gradle")] {
        let checkout = Checkout::empty();
        checkout.write("pom.xml", format!("{HEAD}</project>"));
        checkout.write("build.gradle", "plugins { id 'java' }\n");
        let path = checkout.path(build_file);
        let before = Access::set(&path, 0o600);
        checkout.init(tool);
        assert!(checkout.read(build_file).contains("bootpack"));
        assert_eq!(Access::of(&path), before, "{build_file}");
    }
}

#[test]
fn a_pom_keeps_its_text_and_style() {
    let exec = "  <build>\n    <plugins>\n      <plugin>\n        <artifactId>exec-maven-plugin</artifactId>\n      </plugin>\n    </plugins>\n  </build>\n";
    for body in [
        "",
        "  <pluginRepositories/>\n  <build/>\n",
        "  <build><!-- </a> --></build>\n",
        exec,
    ] {
        let plain = format!("{HEAD}{body}</project>\n");
        let init = |pom: &str| {
            let checkout = Checkout::empty();
            checkout.write("pom.xml", pom);
            checkout.init("maven");
            checkout.read("pom.xml")
        };
        let after_init = init(&plain);
        let document = roxmltree::Document::parse(&after_init).unwrap();
        for (name, count) in [
            ("pluginRepositories", 1),
            ("plugins", 1),
            ("plugin", if body == exec { 2 } else { 1 }),
            ("execution", 1),
            ("project.build.outputTimestamp", 0),
        ] {
            let found = document
                .descendants()
                .filter(|node| node.has_tag_name(name));
            assert_eq!(found.count(), count, "{name} in {after_init}");
        }
        let mut rest = after_init.chars();
        let mut kept = plain.chars();
        assert!(kept.all(|old| rest.any(|new| new == old)), "{after_init}");

        let restyle =
            |pom: &str| format!("\u{feff}{}", pom.replace('\n', "\r\n").replace("  ", "\t"));
        assert_eq!(init(&restyle(&plain)), restyle(&after_init));
    }
}

#[test]
fn the_written_settings_are_valid_and_never_replace_the_users() {
    let checkout = Checkout::empty();
    checkout.bootpack("", &["init", "config"]).success();
    checkout.bootpack("", &["fingerprint"]).success();
    checkout.write("bootpack.toml", "jobs = 1");
    checkout.bootpack("", &["init", "config"]).success();
    assert_eq!(checkout.read("bootpack.toml"), "jobs = 1");
}

#[test]
fn the_dockerfile_names_the_folder_of_the_tool_that_built() {
    for (built, pattern) in [
        ("target/a.jar", "JAR=target/*.jar"),
        ("build/libs/a.jar", "JAR=build/libs/*.jar"),
        ("build/libs/a.war", "JAR=build/libs/*.war"),
    ] {
        let checkout = Checkout::empty();
        checkout.write("pom.xml", "<project/>");
        checkout.write("build.gradle", "");
        let docker = || checkout.bootpack("", &["init", "docker"]);
        docker().refusal(&["Gradle and of Maven", "`output`"]);
        checkout.write(built, "");
        docker().success();
        assert!(checkout.read("Dockerfile").contains(pattern), "{built}");
    }
}

#[test]
fn explains_a_project_that_it_cannot_set_up() {
    let checkout = Checkout::empty();
    checkout
        .bootpack("", &["init", "gradle"])
        .refusal(&["no build file"]);
    checkout.write("pom.xml", HEAD);
    checkout
        .bootpack("", &["init", "maven"])
        .refusal(&["pom.xml", "XML"]);
    assert_eq!(files_under(&checkout.path("")).len(), 1);
}

#[test]
fn the_dockerfile_names_the_configured_output_or_is_refused() {
    let checkout = Checkout::empty();
    let docker = |output: &str, folder: &str, arguments: &[&str]| {
        checkout.write("shop/bootpack.toml", format!("output = '{output}'"));
        checkout.bootpack(
            folder,
            &[&["init", "docker", "--print"], arguments].concat(),
        )
    };
    let real = checkout.path("").canonicalize().unwrap();
    let absolute = real.join("shop/dist/café-1+2.jar");
    for (folder, arguments) in [("shop", &[][..]), ("", &["shop"]), ("shop", &["../shop"])] {
        for output in ["dist/café-1+2.jar", "./dist/café-1+2.jar"] {
            let printed = docker(output, folder, arguments).success().stdout;
            assert!(printed.contains("JAR=dist/café-1+2.jar\n"), "{printed}");
        }
        for output in ["my dist/a.jar", "$a.jar", "../a.jar", "/srv/a.jar"] {
            docker(output, folder, arguments).refusal(&[output, "`output`"]);
        }
    }
    let printed = docker(absolute.to_str().unwrap(), "shop", &[])
        .success()
        .stdout;
    assert!(printed.contains("JAR=dist/café-1+2.jar\n"), "{printed}");
}
