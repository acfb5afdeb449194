//! POMs and `layers.xml` are read as Maven reads them, in whichever form they were saved.

use crate::config::bootpack;
use crate::selection::layer_of;
use crate::support::{Checkout, Project, maven, source_path};

/// Saves a document that has no prolog, and whose root has this name.
type Form = fn(&str, &str) -> Vec<u8>;

const FORMS: [(&str, Form); 6] = [
    ("latin-1", |text, _| latin_1(text)),
    ("windows-1252", |text, _| {
        one_byte_each(&declared("windows-1252", text))
    }),
    ("utf-16le", |text, _| utf_16(text, u16::to_le_bytes)),
    ("utf-16be", |text, _| utf_16(text, u16::to_be_bytes)),
    ("entities", |text, _| {
        text.replace('é', "&eacute;").replace('©', "&copy;").into()
    }),
    ("doctype", |text, root| {
        format!("<!DOCTYPE {root}>\n{text}").into()
    }),
];

fn declared(encoding: &str, text: &str) -> String {
    format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>\n{text}")
}

fn one_byte_each(text: &str) -> Vec<u8> {
    text.chars()
        .map(|next| u8::try_from(next).unwrap())
        .collect()
}

fn latin_1(text: &str) -> Vec<u8> {
    one_byte_each(&declared("ISO-8859-1", text))
}

fn utf_16(text: &str, encode: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let text = format!("\u{feff}{}", declared("UTF-16", text));
    text.encode_utf16().flat_map(encode).collect()
}

fn pom(artifact: &str, more: &str) -> String {
    format!(
        "<project>
  <modelVersion>4.0.0</modelVersion>
  <!-- Prices in £ -->
  <name>Café © &amp; &lt;Bar&gt;</name>
  <groupId>com.acme</groupId>
  <artifactId>{artifact}</artifactId>
  <version>1</version>
  <properties>
    <project.build.outputTimestamp>1700000000</project.build.outputTimestamp>
  </properties>{more}
  <description>Thé</description>
</project>
"
    )
}

fn after_init(pom: &[u8], checkout: &Checkout, folder: &str) -> Vec<u8> {
    let path = format!("{folder}/pom.xml");
    checkout.write(&path, pom);
    checkout
        .bootpack(folder, &["init", "maven", "--apply"])
        .success();
    std::fs::read(checkout.path(&path)).unwrap()
}

fn after_init_as_utf_8(pom: &str) -> String {
    String::from_utf8(after_init(pom.as_bytes(), &Checkout::empty(), ".")).unwrap()
}

#[test]
fn init_keeps_the_other_bytes_of_a_pom_and_maven_reads_it() {
    let (checkout, mut modules) = (Checkout::empty(), String::new());
    for (name, form) in FORMS {
        let plain = pom(name, "");
        let expected = form(&after_init_as_utf_8(&plain), "project");
        let found = after_init(&form(&plain, "project"), &checkout, name);
        assert!(found == expected, "{name}: {}", found.escape_ascii());
        assert!(
            after_init(&found, &checkout, name) == expected,
            "{name}, again"
        );
        modules += &format!("<module>{name}</module>");
    }
    let top = format!("<packaging>pom</packaging><modules>{modules}</modules>");
    after_init(pom("top", &top).as_bytes(), &checkout, ".");
    let validated = maven::run_alone(maven::command(&checkout.path("")).arg("validate"));
    validated.success();
}

#[test]
fn what_init_carries_over_is_written_in_the_poms_encoding() {
    let released = std::fs::read_to_string(source_path("tests/released/1/maven/pom.xml"));
    let plain = released.unwrap().replace("com.acme.App", "com.acme.Café");
    let expected = after_init_as_utf_8(&plain);
    assert!(
        expected.contains("--main-class=com.acme.Café"),
        "{expected}"
    );
    let found = after_init(&latin_1(&plain), &Checkout::empty(), ".");
    assert!(found == latin_1(&expected), "{}", found.escape_ascii());
}

#[test]
fn a_bare_build_reads_the_pom_and_its_parent() {
    let parent = "<parent><groupId>com.acme</groupId><artifactId>top</artifactId>\
                  <version>1</version><relativePath>top/pom.xml</relativePath></parent>";
    for (name, form) in FORMS {
        let project = Project::hello();
        project
            .file("top/pom.xml", form(&pom("top", ""), "project"))
            .file("pom.xml", form(&pom("café", parent), "project"))
            .file(
                "target/classes/com/acme/App.class",
                project.read("classes/com/acme/App.class"),
            );
        bootpack(&project, &["build"]).refusal(&["mvn -f top/pom.xml"]);
        bootpack(&project, &["build", "--deps", "deps.txt"]).success();
        assert!(project.path("target/café.jar").exists(), "{name}");
    }
}

#[test]
fn layer_rules_match_what_they_spell() {
    let rules = r#"<layers>
      <application>
        <into layer="menu"><include>**/café/**</include></into>
        <into layer="rest"/>
      </application>
      <layerOrder><layer>rest</layer><layer>menu</layer></layerOrder>
    </layers>"#;
    let project = Project::hello();
    project.resource("café/menu.txt", "");
    for (name, form) in FORMS {
        project.file("layers.xml", form(rules, "layers"));
        let jar = project.build().option("--layers", "layers.xml").pack();
        assert_eq!(
            layer_of(&jar, "BOOT-INF/classes/café/menu.txt"),
            "menu",
            "{name}"
        );
    }
}

#[test]
fn an_unknown_encoding_or_entity_is_refused() {
    let project = Project::hello();
    for text in [
        declared("no-such-encoding", "<layers/>"),
        "<layers>&nonesuch;</layers>".into(),
    ] {
        let build = project.file("layers.xml", text).build();
        build
            .option("--layers", "layers.xml")
            .fails_with(&["layers.xml"]);
    }
}
