//! The packing step inside Gradle and Maven, beside Spring's plugins.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use zip::ZipArchive;

use crate::comparison::Comparison;
use crate::measure::clear_for_writing;
use crate::support::{self, Archive, Checkout, Gradle, Sample, files_under, source_path};

const GRADLE_WARM_UPS: usize = 5;
const GRADLE_ROUNDS: usize = 9;
/// The difference is small beside the start of Gradle's client.
const UP_TO_DATE_ROUNDS: usize = 25;
const MAVEN_ROUNDS: usize = 5;

/// Prints how long each task took, with Gradle's own hashing of its inputs and outputs.
pub const TASK_TIMER: &str = r#"
import org.gradle.tooling.events.*
import org.gradle.api.services.BuildServiceParameters
abstract class TaskTimer implements BuildService<BuildServiceParameters.None>, OperationCompletionListener {
    void onFinish(FinishEvent event) {
        println "TOOK ${event.result.endTime - event.result.startTime} $event.descriptor.name"
    }
}
abstract class Listeners {
    @javax.inject.Inject abstract BuildEventsListenerRegistry getRegistry()
}
objects.newInstance(Listeners).registry.onTaskCompletion(gradle.sharedServices.registerIfAbsent('timer', TaskTimer) {})
"#;

const EXTRA_CLASSES: usize = 3000;
const APPLICATIONS: usize = 10;

/// One project, built again and again without its archive.
struct Side<'a> {
    name: &'a str,
    checkout: Checkout,
    archives: Vec<String>,
    /// Picks the packing step's time out of the log.
    step: &'a dyn Fn(&str) -> Duration,
}

impl Side<'_> {
    fn delete_archives(&self) {
        let archives = self.archives.iter().map(|name| self.checkout.path(name));
        for archive in archives.filter(|archive| archive.exists()) {
            let old = archive.with_extension("old");
            fs::rename(&archive, &old).unwrap();
            clear_for_writing(&archive, &old);
            fs::remove_file(old).unwrap();
        }
    }

    /// The time of the step, and of the whole command.
    fn build(&self, mut command: Command) -> [Duration; 2] {
        let start = Instant::now();
        let output = command.output().unwrap();
        let whole = start.elapsed();
        let log = String::from_utf8_lossy(&output.stdout);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{log}{errors}");
        [(self.step)(&log), whole]
    }
}

fn compare(title: &str, sides: &[Side; 2], rounds: usize, command: impl Fn(&Side) -> Command) {
    let mut wholes = [Vec::new(), Vec::new()];
    let mut steps = Comparison::default();
    for (side, wholes) in sides.iter().zip(&mut wholes) {
        steps = steps.with(side.name, || {
            side.delete_archives();
            let [step, whole] = side.build(command(side));
            wholes.push(whole);
            step.into()
        });
    }
    steps.run(&format!("{title}: the packing step"), rounds);

    let mut commands = Comparison::default();
    for (side, wholes) in sides.iter().zip(wholes) {
        let mut wholes = wholes.into_iter();
        commands = commands.with(side.name, move || wholes.next().unwrap().into());
    }
    commands.run(
        &format!("{title}: the whole command, in the same runs"),
        rounds,
    );

    let archives = sides
        .each_ref()
        .map(|side| side.checkout.path(&side.archives[0]));
    assert!(is_bootpacks(&archives[0]) && !is_bootpacks(&archives[1]));
    let [ours, springs] = archives.map(|path| Archive::open(&path));
    let mut expected = springs.libraries();
    expected.retain(|name| !name.starts_with("spring-boot-jarmode-tools"));
    assert_eq!(ours.libraries(), expected);
    println!("Both packed the same {} libraries.\n", expected.len());
}

pub fn is_bootpacks(jar: &Path) -> bool {
    let mut zip = ZipArchive::new(File::open(jar).unwrap()).unwrap();
    let manifest = io::read_to_string(zip.by_name("META-INF/MANIFEST.MF").unwrap());
    manifest.unwrap().contains("Bootpack-Version")
}

/// The large sample's POM, and its sources where both tools look for them.
pub fn shop() -> Checkout {
    let checkout = Checkout::empty();
    for (path, bytes) in files_under(&source_path("tests/samples/web")) {
        checkout.write(&format!("src/main/{path}"), bytes);
    }
    let pom = fs::read_to_string(Sample::large().directory.join("pom.xml")).unwrap();
    let (start, end) = (pom.find("<build>").unwrap(), pom.find("</build>").unwrap());
    let build = "<build><finalName>shop</finalName><plugins><plugin>\
                 <groupId>org.springframework.boot</groupId>\
                 <artifactId>spring-boot-maven-plugin</artifactId></plugin></plugins>";
    checkout.write("pom.xml", [&pom[..start], build, &pom[end..]].concat());
    checkout
}

pub fn shop_for_gradle() -> Checkout {
    let checkout = shop();
    let pom = checkout.read("pom.xml");
    let pom = roxmltree::Document::parse(&pom).unwrap();
    let dependencies = pom
        .descendants()
        .filter(|node| node.has_tag_name("dependency"));
    let lines: String = dependencies
        .map(|dependency| {
            let parts = dependency.children().filter(|part| part.is_element());
            parts
                .filter_map(|part| part.text())
                .collect::<Vec<_>>()
                .join(":")
        })
        .filter(|coordinates| !coordinates.contains("devtools"))
        .map(|coordinates| format!("implementation '{coordinates}'\n"))
        .collect();
    let modules = Checkout::modules_without(&[]);
    checkout.write("gradle.properties", modules.read("gradle.properties"));
    checkout.write("settings.gradle", modules.read("settings.gradle"));
    checkout.replace("settings.gradle", "include 'app', 'core'", "");
    let platform =
        "implementation platform(\"org.springframework.boot:spring-boot-dependencies:$boot\")";
    checkout.write(
        "build.gradle",
        gradle_build(&format!("{platform}\n{lines}")) + TASK_TIMER,
    );
    checkout
}

fn with_classes(checkout: Checkout) -> Checkout {
    for number in 0..EXTRA_CLASSES {
        let methods: String = (0..12)
            .map(|method| format!("public String describe{method}(java.util.List<String> parts) {{ return \"Item {number}.{method} \".concat(parts.get({method})).trim(); }}\n"))
            .collect();
        let package = format!("generated.part{}", number / 50);
        checkout.write(
            &format!(
                "src/main/java/{}/Item{number}.java",
                package.replace('.', "/")
            ),
            format!("package {package};\npublic class Item{number} {{\n{methods}}}\n"),
        );
    }
    checkout
}

fn services() -> impl Iterator<Item = String> {
    (0..APPLICATIONS).map(|number| format!("service{number}"))
}

/// Small web applications, with build files for both tools.
fn fleet() -> Checkout {
    let (checkout, modules) = (Checkout::empty(), Checkout::modules_without(&[]));
    let boot = |artifact: &str| {
        format!(
            "<groupId>org.springframework.boot</groupId><artifactId>spring-boot-{artifact}</artifactId>"
        )
    };
    let pom = |rest: String| format!("<project><modelVersion>4.0.0</modelVersion>{rest}</project>");
    let parent =
        "<groupId>com.example</groupId><artifactId>fleet</artifactId><version>1.0</version>";
    for name in services() {
        checkout.write(
            &format!("{name}/src/main/java/app/App.java"),
            "package app;\n@org.springframework.boot.autoconfigure.SpringBootApplication\npublic class App { public static void main(String[] args) {} }",
        );
        checkout.write(
            &format!("{name}/pom.xml"),
            pom(format!(
                "<parent>{parent}</parent><artifactId>{name}</artifactId><dependencies><dependency>{}</dependency></dependencies><build><plugins><plugin>{}</plugin></plugins></build>",
                boot("starter-web"),
                boot("maven-plugin")
            )),
        );
        let starter = "implementation \"org.springframework.boot:spring-boot-starter-web:$boot\"";
        checkout.write(&format!("{name}/build.gradle"), gradle_build(starter));
    }
    let listed: String = services()
        .map(|name| format!("<module>{name}</module>"))
        .collect();
    checkout.write(
        "pom.xml",
        pom(format!(
            "<parent>{}<version>{}</version><relativePath/></parent>{parent}<packaging>pom</packaging><modules>{listed}</modules>",
            boot("starter-parent"),
            support::repackager::VERSION
        )),
    );
    let included: String = services()
        .map(|name| format!("include '{name}'\n"))
        .collect();
    checkout.write(
        "settings.gradle",
        modules
            .read("settings.gradle")
            .replace("include 'app', 'core'", &included),
    );
    checkout.write("gradle.properties", modules.read("gradle.properties"));
    checkout.write(
        "build.gradle",
        format!("plugins {{ id 'org.springframework.boot' apply false }}\n{TASK_TIMER}"),
    );
    checkout
}

fn gradle_build(dependencies: &str) -> String {
    format!(
        "plugins {{ id 'java'; id 'org.springframework.boot' }}\ndependencies {{\n{dependencies}\n}}\n\
         bootJar.reproducibleFileOrder = false\n"
    )
}

pub fn gradle() {
    let (gradle, shop) = (
        Gradle::with("-Xmx1g"),
        ["build/libs/modules-1.0.jar".to_owned()],
    );
    compare_in_gradle("7 classes", &gradle, shop_for_gradle, &shop);
    compare_in_gradle(
        "3,007 classes",
        &gradle,
        || with_classes(shop_for_gradle()),
        &shop,
    );
    let archives: Vec<_> = services()
        .map(|name| format!("{name}/build/libs/{name}-1.0.jar"))
        .collect();
    compare_in_gradle("10 applications", &gradle, fleet, &archives);
}

/// The tasks whose name has one of the `marks`, as [`TASK_TIMER`] prints them.
pub fn time_of_tasks(log: &str, marks: &[&str]) -> Duration {
    let tasks = log
        .lines()
        .filter_map(|line| line.strip_prefix("TOOK ")?.split_once(" :"));
    let marked = tasks.filter(|(_, task)| marks.iter().any(|mark| task.contains(mark)));
    total(marked.map(|(time, _)| time.parse().unwrap()), log)
}

fn total(milliseconds: impl Iterator<Item = u64>, log: &str) -> Duration {
    let sum = milliseconds.reduce(|sum, more| sum + more);
    Duration::from_millis(sum.unwrap_or_else(|| panic!("the step did not run:\n{log}")))
}

fn compare_in_gradle(title: &str, gradle: &Gradle, project: fn() -> Checkout, archives: &[String]) {
    let step = |log: &str| time_of_tasks(log, &["boot", "resolveMain"]);
    let sides = ["bootpack", "bootJar"].map(|name| Side {
        name,
        checkout: project(),
        archives: archives.to_vec(),
        step: &step,
    });
    sides[0].checkout.init("gradle");
    let command = |side: &Side| {
        let mut command = gradle.command(&side.checkout.path(""));
        // With one worker, the tasks' times add up.
        command.args(["--configuration-cache", "--max-workers=1", "bootJar"]);
        command
    };
    for side in sides.iter().cycle().take(2 * GRADLE_WARM_UPS) {
        side.delete_archives();
        side.build(command(side));
    }
    compare(title, &sides, GRADLE_ROUNDS, command);
    let unchanged = sides
        .iter()
        .fold(Comparison::default(), |comparison, side| {
            comparison.with(side.name, move || side.build(command(side))[1].into())
        });
    unchanged.run(&format!("{title}: an up-to-date build"), UP_TO_DATE_ROUNDS);
}

/// Every goal but those that make the plain jar.
fn time_of_packing_goals(log: &str) -> Duration {
    time_of_goals(log, &[":repackage ("])
}

/// The goals whose heading has one of the `marks`. A goal lasts until the next heading, so the
/// loading of its plugin counts.
pub fn time_of_goals(log: &str, marks: &[&str]) -> Duration {
    let headings = log
        .lines()
        .filter_map(|line| line.split_once(" [INFO] ---"));
    let headings: Vec<_> = headings
        .map(|(time, goal)| (time.parse::<u64>().unwrap(), goal))
        .collect();
    let packs = |goal: &str| marks.iter().any(|mark| goal.contains(mark));
    let goals = headings.windows(2).filter(|pair| packs(pair[0].1));
    total(goals.map(|pair| pair[1].0 - pair[0].0), log)
}

pub fn maven() {
    let archive = ["target/shop.jar".to_owned()];
    compare_in_maven("7 classes", shop, &archive);
    compare_in_maven("3,007 classes", || with_classes(shop()), &archive);
    let archives: Vec<_> = services()
        .map(|name| format!("{name}/target/{name}-1.0.jar"))
        .collect();
    compare_in_maven("10 applications", fleet, &archives);
}

fn compare_in_maven(title: &str, project: fn() -> Checkout, archives: &[String]) {
    let sides = ["bootpack", "repackage"].map(|name| Side {
        name,
        checkout: project(),
        archives: archives.to_vec(),
        step: &time_of_packing_goals,
    });
    sides[0].checkout.init("maven");
    compare(title, &sides, MAVEN_ROUNDS, |side| {
        let mut command = support::maven::command(&side.checkout.path(""));
        command.args([
            "-Plarge",
            "package",
            "-Dorg.slf4j.simpleLogger.showDateTime=true",
        ]);
        command
    });
}
