//! The packing step inside Gradle and Maven, beside Spring's plugins.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::measure::clear_for_writing;
use crate::race::Race;
use crate::support::{self, Archive, Checkout, Gradle, Sample, files_under, source_path};

const GRADLE_WARM_UPS: usize = 5;
const GRADLE_ROUNDS: usize = 9;
const MAVEN_ROUNDS: usize = 5;

/// Prints how long each task took, with Gradle's own hashing of its inputs and outputs.
const TASK_TIMER: &str = r#"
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

/// One project, built again and again without its archive.
struct Side<'a> {
    name: &'a str,
    checkout: Checkout,
    archive: &'a str,
    /// Picks the packing step's time, in milliseconds, out of the log.
    step: &'a dyn Fn(&str) -> u64,
}

impl Side<'_> {
    /// The time of the step, and of the whole command.
    fn build(&self, mut command: Command) -> [Duration; 2] {
        let archive = self.checkout.path(self.archive);
        if archive.exists() {
            let old = archive.with_extension("old");
            fs::rename(&archive, &old).unwrap();
            clear_for_writing(&archive, &old);
            fs::remove_file(old).unwrap();
        }
        let start = Instant::now();
        let output = command.output().unwrap();
        let whole = start.elapsed();
        let log = String::from_utf8_lossy(&output.stdout);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{log}{errors}");
        [Duration::from_millis((self.step)(&log)), whole]
    }
}

fn compare(sides: [Side; 2], rounds: usize, command: impl Fn(&Side) -> Command) {
    let mut wholes = [Vec::new(), Vec::new()];
    let mut steps = Race::default();
    for (side, wholes) in sides.iter().zip(&mut wholes) {
        steps = steps.with(side.name, || {
            let [step, whole] = side.build(command(side));
            wholes.push(whole);
            step.into()
        });
    }
    steps.run("The packing step", rounds);

    let mut commands = Race::default();
    for (side, wholes) in sides.iter().zip(wholes) {
        let mut wholes = wholes.into_iter();
        commands = commands.with(side.name, move || wholes.next().unwrap().into());
    }
    commands.run("The whole command, in the same runs", rounds);

    let [ours, springs] = sides.map(|side| Archive::open(&side.checkout.path(side.archive)));
    let mut expected = springs.libraries();
    expected.retain(|name| !name.starts_with("spring-boot-jarmode-tools"));
    assert_eq!(ours.libraries(), expected);
    println!("Both packed the same {} libraries.\n", expected.len());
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

fn shop_for_gradle() -> Checkout {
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
    let build = format!(
        "plugins {{ id 'java'; id 'org.springframework.boot' }}\ndependencies {{\n\
         implementation platform(\"org.springframework.boot:spring-boot-dependencies:$boot\")\n\
         {lines}}}\nbootJar.reproducibleFileOrder = false\n{TASK_TIMER}"
    );
    checkout.write("build.gradle", build);
    checkout
}

pub fn gradle() {
    let step = |log: &str| {
        let tasks = log
            .lines()
            .filter_map(|line| line.strip_prefix("TOOK ")?.split_once(" :"));
        let packing =
            tasks.filter(|(_, task)| task.starts_with("boot") || task.starts_with("resolveMain"));
        packing.map(|(time, _)| time.parse::<u64>().unwrap()).sum()
    };
    let sides = ["bootpack", "bootJar"].map(|name| Side {
        name,
        checkout: shop_for_gradle(),
        archive: "build/libs/modules-1.0.jar",
        step: &step,
    });
    sides[0].checkout.wire("gradle");
    let gradle = Gradle::with("-Xmx1g");
    let command = |side: &Side| {
        let mut command = gradle.command(&side.checkout.path(""));
        command.args(["--configuration-cache", "bootJar"]);
        command
    };
    for side in sides.iter().cycle().take(2 * GRADLE_WARM_UPS) {
        side.build(command(side));
    }
    compare(sides, GRADLE_ROUNDS, command);
}

/// Every goal but those that make the plain jar.
fn time_of_packing_goals(log: &str) -> u64 {
    time_of_goals(log, &["(bootpack", "(repackage)"])
}

/// The goals whose heading has one of the `marks`. A goal lasts until the next heading, so the
/// loading of its plugin counts.
pub fn time_of_goals(log: &str, marks: &[&str]) -> u64 {
    let headings = log
        .lines()
        .filter_map(|line| line.split_once(" [INFO] ---"));
    let headings: Vec<_> = headings
        .map(|(time, goal)| (time.parse::<u64>().unwrap(), goal))
        .collect();
    let packs = |goal: &str| marks.iter().any(|mark| goal.contains(mark));
    let goals = headings.windows(2).filter(|pair| packs(pair[0].1));
    goals.map(|pair| pair[1].0 - pair[0].0).sum()
}

pub fn maven() {
    let sides = ["bootpack", "repackage"].map(|name| Side {
        name,
        checkout: shop(),
        archive: "target/shop.jar",
        step: &time_of_packing_goals,
    });
    sides[0].checkout.wire("maven");
    compare(sides, MAVEN_ROUNDS, |side| {
        let mut command = support::maven::command(&side.checkout.path(""));
        command.args([
            "-Plarge",
            "package",
            "-Dorg.slf4j.simpleLogger.showDateTime=true",
        ]);
        command
    });
}
