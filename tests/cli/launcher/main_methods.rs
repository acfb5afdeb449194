//! Every form of `main` starts as it does under `java`.

use super::application::*;
use crate::support::{Jdk, Project};

/// Each class prints its own name from the `main` that `java` prefers.
const CLASSIC_FORMS: &str = r#"
    class Base { public static void main(String[] a) { System.out.println(name); }
                 static String name = "not initialised"; }
    class Inherited extends Base { static { name = "Inherited"; } }
    interface Face { static void main(String[] a) { System.out.println("Face"); } }
    class Missing {}
    class Optional { public static void main(String[] a) { System.out.println("Optional"); }
                     private void use(Missing missing) {} }
    class Hidden { private static void main(String[] a) { System.out.println("Hidden"); } }
    class Short { static void main() { System.out.println("Short"); } }
    class None {}
"#;

const JAVA_25_FORMS: &str = r#"
    class Say { void say() { System.out.println(getClass().getName()); } }
    class Instance extends Say { void main(String[] a) { say(); } }
    class NoArguments extends Say { protected void main() { say(); } }
    class Static { static void main() { System.out.println("Static"); } }
    class Child extends NoArguments {}
    class ArgumentsFirst extends Instance { static void main() {} }
    class Overriding extends Say { public void main(String[] a) { say(); } void main() {} }
    class PrivateSkipped extends Say { private static void main(String[] a) {}
                                       void main() { say(); } }
    class ResultSkipped extends Say { public static int main(String[] a) { return 0; }
                                      void main() { say(); } }
    interface Starts { default void main() { System.out.println(getClass().getName()); } }
    class Default implements Starts {}
    interface NotInherited { static void main(String[] a) {} }
    class Implementing extends NoArguments implements NotInherited {}
    class Failing { Failing() { throw new IllegalStateException("boom"); } void main() {} }
"#;

fn compiled(jdk: u32, source: &str) -> Project {
    let project = Project::empty();
    project.resources(Jdk::version(jdk).compile(&[("Forms.java", source)], &[]));
    project
}

fn assert_start_as_under_java(project: &Project, jdks: &[u32], classes: &str) {
    for class in classes.split_whitespace() {
        project.build().option("--main-class", class).pack();
        for &jdk in jdks {
            let plain = start(java(project, jdk).args(["-cp", "classes"]), class);
            assert_eq!(printed(plain), class);
            assert_eq!(printed(run(project, jdk, "")), class);
        }
    }
}

#[test]
fn public_static_mains_start_wherever_they_are_declared() {
    let project = compiled(8, CLASSIC_FORMS);
    std::fs::remove_file(project.path("classes/Missing.class")).unwrap();
    assert_start_as_under_java(&project, &[8, 17], "Inherited Face Optional");
}

#[test]
fn java_25_mains_start_in_javas_order_of_preference() {
    let project = compiled(25, JAVA_25_FORMS);
    let classes = "Instance NoArguments Static Child ArgumentsFirst Overriding PrivateSkipped \
        ResultSkipped Default Implementing";
    assert_start_as_under_java(&project, &[25], classes);

    project.build().option("--main-class", "Failing").pack();
    let first_line = "in thread \"main\" java.lang.IllegalStateException: boom";
    assert_fails_with(&run(&project, 25, ""), &[first_line]);
}

#[test]
fn static_mains_that_only_springs_launcher_accepts_start_too() {
    let project = compiled(8, CLASSIC_FORMS);
    project.build().option("--main-class", "Base").pack();
    explode(&project, "app.jar", "exploded");
    // The packer refuses these, but a manifest can be edited.
    let run_patched = |class: &str| {
        let manifest = format!("Start-Class: {class}\n");
        project.file("exploded/META-INF/MANIFEST.MF", manifest);
        run_exploded(&project, 17, "")
    };
    for class in ["Hidden", "Short"] {
        assert_eq!(printed(run_patched(class)), class);
    }
    assert_fails_with(&run_patched("None"), &["None has no main method"]);
}
