//! The sample applications under Spring's starter parent, and a bare `bootpack build` in them.

use super::{assert_prints, is_ours, mvn, ships};
use crate::plugins::compare::assert_same_trees;
use crate::plugins::{DOCUMENTED, GREETING, as_hinted, assert_a_copy_stays_inside_itself};
use crate::support::{Archive, Checkout, Outcome, Sample, maven};
use crate::wars::assert_same_files;

const JAR: &str = "app/target/app-1.0.jar";

fn modules() -> Checkout {
    Checkout::modules_without(&[".gradle", ".kts", "gradle.properties"])
}

fn run_hinted(checkout: &Checkout, folder: &str, refusal: &Outcome) {
    let mvn = maven::version(39, &checkout.path(folder));
    maven::run_alone(&mut as_hinted(mvn, "mvn", refusal)).success();
}

/// Runs the command that a bare build asks for, then the bare build.
fn follow_the_hint(checkout: &Checkout, folder: &str, fault: &str) {
    let refusal = checkout.bootpack(folder, &["build"]).refusal(&[fault]);
    run_hinted(checkout, folder, &refusal);
    checkout.bootpack(folder, &["build"]).success();
}

#[test]
fn an_application_comes_out_as_springs_and_can_be_packed_again_by_hand() {
    let (springs, checkout) = (modules(), modules());
    mvn(38, &springs, &["package"]).success();
    checkout.init("maven");
    let log = mvn(38, &checkout, &["package"]).success();
    assert_prints(&log, DOCUMENTED);
    assert!(!log.stdout.contains("[WARNING]"), "{log}");
    for project in [&springs, &checkout] {
        project.write("result/app.jar", std::fs::read(project.path(JAR)).unwrap());
    }
    assert_same_trees(&springs.path("result"), &checkout.path("result"));
    let ours = Archive::open(&checkout.path(JAR));
    assert!(is_ours(&ours) && !ships(&ours, "commons-lang3"));
    assert_eq!(ours.launch(), GREETING);

    let expected = ours.sha256();
    checkout.bootpack("app", &["build"]).success();
    assert_eq!(ours.sha256(), expected);
    assert_a_copy_stays_inside_itself(&checkout, JAR, |copy, refusal| {
        run_hinted(copy, "app", refusal)
    });

    checkout.replace(
        "app/pom.xml",
        "<optional>true</optional>",
        "<scope>test</scope>",
    );
    follow_the_hint(&checkout, "app", "is older than");
    assert!(!ships(&Archive::open(&ours.path), "h2-"));

    checkout.write("app/target/classes/compiled-later.txt", "");
    checkout.bootpack("app", &["build"]).success();
    assert!(Archive::open(&ours.path).has("BOOT-INF/classes/compiled-later.txt"));
}

#[test]
fn a_bare_build_works_without_the_plugin() {
    let (checkout, jar) = (modules(), "app/target/app.jar");
    follow_the_hint(&checkout, "app", "does not exist");
    let greeting = Archive::open(&checkout.path(jar)).launch();
    assert!(greeting.starts_with("Hello from core"), "{greeting}");
    assert_a_copy_stays_inside_itself(&checkout, jar, |copy, refusal| {
        run_hinted(copy, "app", refusal)
    });
}

#[test]
fn a_war_comes_out_as_springs_with_and_without_the_plugin() {
    let springs = Archive::open(&Sample::war().spring_jar);
    let checkout = Checkout::sample_without("war", &[".gradle"]);
    let war = |name| Archive::open(&checkout.path("target").join(name));
    follow_the_hint(&checkout, "", "does not exist");
    assert_same_files(&war("pages.war"), &springs);

    checkout.init("maven");
    mvn(39, &checkout, &["package"]).success();
    assert!(is_ours(&war("spring.war")));
    assert_same_files(&war("spring.war"), &springs);
    checkout.bootpack("", &["build"]).success();
    checkout.write("src/main/webapp/new.jsp", "new");
    follow_the_hint(&checkout, "", "src/main/webapp");
    assert!(war("spring.war").has("new.jsp"));
}
