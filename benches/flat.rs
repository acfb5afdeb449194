//! `--layout flat` beside the Shade and Shadow plugins and Bazel's `singlejar`, from the same jars.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use zip::ZipArchive;

use crate::build_tools::{TASK_TIMER, is_bootpacks, shop, time_of_goals, time_of_tasks};
use crate::comparison::{Comparison, Turn};
use crate::measure::{clear_for_writing, peak_memory, time};
use crate::support::{BOOTPACK, Checkout, Gradle, Run, maven, tool_home};
use crate::table::megabytes;

const ROUNDS: usize = 11;
const PLUGIN_ROUNDS: usize = 3;
const GRADLE_WARM_UPS: usize = 3;
const MAIN_CLASS: &str = "com.example.shop.ShopApplication";
const PLAIN_JAR: &str = "target/shop.jar";
const SHADED_JAR: &str = "target/shaded.jar";
const SHADOW_JAR: &str = "build/libs/shadow.jar";
const SHADOW_VERSION: &str = "9.6.1";
const LIST: &str = "target/deps.txt";
/// Only the time counts here, so what they must find is not kept.
const ANY_SCANNER: &str = "accept-scanner = ['**']";
const GUAVA: &str = "<dependency><groupId>com.google.guava</groupId>\
                     <artifactId>guava</artifactId><version>33.8.0-jre</version></dependency>";

pub fn plain() {
    let job = Job::prepare(&[], false);
    let output = job.checkout.path("new.jar");
    let memory = peak_memory(&job.singlejar(&output));
    job.comparison()
        .with("`singlejar`", || {
            time(&mut job.singlejar(clear_for_writing(&output, &job.ours))).with_memory(memory)
        })
        .with("`cp` of the archive", || {
            let new_file = clear_for_writing(&output, &job.ours);
            time(Command::new("cp").arg(&job.ours).arg(new_file))
        })
        .run("No relocation", ROUNDS);
    job.compare_plugins("No relocation, in a build");
}

pub fn relocating() {
    let job = Job::prepare(&["com.google.common", "com.fasterxml.jackson"], false);
    job.compare_plugins("Relocating Guava and Jackson");
}

pub fn minimizing() {
    let job = Job::prepare(&[], true);
    job.comparison()
        .with("bootpack's goal", || job.maven(Packer::Bootpack))
        .with("Shade's goal", || job.maven(Packer::Rival))
        .run("Minimising", PLUGIN_ROUNDS);
}

/// Who writes the jar in a Maven or Gradle build.
#[derive(Clone, Copy, PartialEq)]
enum Packer {
    Bootpack,
    Rival,
}

impl Packer {
    fn property(self) -> String {
        format!("bootpack.enabled={}", self == Self::Bootpack)
    }
}

/// The large sample with Guava, built as far as its plain jar.
struct Job {
    checkout: Checkout,
    /// Each moves below `shaded`.
    packages: &'static [&'static str],
    minimizes: bool,
    ours: PathBuf,
}

impl Job {
    fn prepare(packages: &'static [&'static str], minimizes: bool) -> Self {
        let checkout = shop();
        let relocation = |package| {
            format!(
                "<relocation><pattern>{package}</pattern>\
                 <shadedPattern>shaded.{package}</shadedPattern></relocation>"
            )
        };
        let relocations: String = packages.iter().map(relocation).collect();
        // Boot's parent POM supplies the version, the execution and the transformers.
        let shade = format!(
            "<artifactId>maven-shade-plugin</artifactId><configuration>\
             <outputFile>{SHADED_JAR}</outputFile><relocations>{relocations}</relocations>\
             <minimizeJar>{minimizes}</minimizeJar></configuration>"
        );
        let pom = checkout
            .read("pom.xml")
            .replacen("</dependencies>", &format!("{GUAVA}</dependencies>"), 1)
            .replace(
                "<plugin><groupId>org.springframework.boot</groupId>\
                 <artifactId>spring-boot-maven-plugin</artifactId>",
                &format!("<plugin>{shade}"),
            );
        checkout.write("pom.xml", pom);
        let list = format!("-Dmdep.outputFile={LIST}");
        let goals = ["compile", "jar:jar", "dependency:build-classpath"];
        let options = ["-Plarge", "-DincludeScope=runtime", &list];
        maven::run(&checkout.path(""), &[goals, options].concat());
        checkout.init("maven");
        if minimizes {
            checkout.write("bootpack.toml", ANY_SCANNER);
        }

        let job = Self {
            ours: checkout.path("ours.jar"),
            checkout,
            packages,
            minimizes,
        };
        job.bootpack(&job.ours).run().success();
        File::open(&job.ours).unwrap().sync_all().unwrap();
        println!(
            "{} libraries, {} entries, {}\n",
            job.libraries().len(),
            names(&job.ours).len(),
            megabytes(job.ours.metadata().unwrap().len())
        );
        job
    }

    fn libraries(&self) -> Vec<PathBuf> {
        maven::read_class_path(&self.checkout.path(LIST))
    }

    fn bootpack(&self, output: &Path) -> Command {
        let mut command = Command::new(BOOTPACK);
        command.current_dir(self.checkout.path(""));
        command.args(["build", "--layout", "flat", "--include-devtools"]);
        command.args(["--main-class", MAIN_CLASS, "-o"]).arg(output);
        command.arg("--classes").arg(self.checkout.path(PLAIN_JAR));
        command.arg("--deps").arg(self.checkout.path(LIST));
        if self.minimizes {
            command.arg("--minimize");
        }
        for package in self.packages {
            command.arg(format!("--relocate={package}=shaded.{package}"));
        }
        command
    }

    fn singlejar(&self, output: &Path) -> Command {
        let mut command = Command::new(tool_home("SINGLEJAR_HOME").join("bin/singlejar"));
        command.args(["--normalize", "--dont_change_compression"]);
        command.args(["--main_class", MAIN_CLASS, "--output"]);
        command.arg(output).arg("--sources");
        command.arg(self.checkout.path(PLAIN_JAR));
        command.args(self.libraries());
        command
    }

    fn compare_plugins(&self, title: &str) {
        let gradle = Gradle::with("-Xmx1g");
        self.write_gradle_build();
        for _ in 0..GRADLE_WARM_UPS {
            self.gradle(&gradle, Packer::Bootpack);
            self.gradle(&gradle, Packer::Rival);
        }
        self.comparison()
            .with("bootpack's goal", || self.maven(Packer::Bootpack))
            .with("Shade's goal", || self.maven(Packer::Rival))
            .with("bootpack's task", || self.gradle(&gradle, Packer::Bootpack))
            .with("Shadow's task", || self.gradle(&gradle, Packer::Rival))
            .run(title, PLUGIN_ROUNDS);
    }

    /// The time of the goal.
    fn maven(&self, packer: Packer) -> Turn {
        let output = self.checkout.path(SHADED_JAR);
        clear_for_writing(&output, &self.ours);
        let mut mvn = maven::command(&self.checkout.path(""));
        mvn.args(["-Plarge", "package", "-D", &packer.property()])
            .arg(format!("-Dstart-class={MAIN_CLASS}"))
            .arg("-Dorg.slf4j.simpleLogger.showDateTime=true");
        let log = maven::run_alone(&mut mvn).success().stdout;
        self.check(packer, &output);
        time_of_goals(&log, &[":shade "]).into()
    }

    /// Shadow gets the plain jar and the libraries as files, so that nothing is compiled.
    fn write_gradle_build(&self) {
        let relocation = |package| format!("relocate '{package}', 'shaded.{package}'\n");
        let relocations: String = self.packages.iter().map(relocation).collect();
        let build = format!(
            "buildscript {{
                repositories {{ mavenCentral() }}
                dependencies {{ classpath 'com.gradleup.shadow:shadow-gradle-plugin:{SHADOW_VERSION}' }}
            }}
            apply plugin: 'java'
            apply plugin: 'com.gradleup.shadow'
            sourceSets.main {{ java.srcDirs = []; resources.srcDirs = [] }}
            dependencies {{
                runtimeOnly files('{PLAIN_JAR}', file('{LIST}').text.trim().tokenize(File.pathSeparator))
            }}
            shadowJar {{
                archiveFileName = 'shadow.jar'
                mainClass = '{MAIN_CLASS}'
                zip64 = true
                mergeServiceFiles()
                filesMatching('META-INF/services/**') {{ duplicatesStrategy = 'include' }}
                {relocations}
            }}
            {TASK_TIMER}"
        );
        self.checkout.write("settings.gradle", "");
        self.checkout.write("build.gradle", build);
        self.checkout.init("gradle");
    }

    /// The time of the task, in a daemon that has run it before.
    fn gradle(&self, gradle: &Gradle, packer: Packer) -> Turn {
        let output = self.checkout.path(SHADOW_JAR);
        fs::create_dir_all(output.parent().unwrap()).unwrap();
        clear_for_writing(&output, &self.ours);
        let mut command = gradle.command(&self.checkout.path(""));
        command.args([
            "--configuration-cache",
            "shadowJar",
            "-P",
            &packer.property(),
        ]);
        let log = command.run().success().stdout;
        self.check(packer, &output);
        time_of_tasks(&log, &["shadowJar"]).into()
    }

    fn comparison(&self) -> Comparison<'_> {
        let output = self.checkout.path("new.jar");
        let memory = peak_memory(&self.bootpack(&output));
        Comparison::default().with("bootpack", move || {
            time(&mut self.bootpack(clear_for_writing(&output, &self.ours))).with_memory(memory)
        })
    }

    /// All must do the same job.
    fn check(&self, packer: Packer, jar: &Path) {
        assert_eq!(is_bootpacks(jar), packer == Packer::Bootpack);
        if !self.minimizes {
            let [ours, theirs] = [&*self.ours, jar].map(|jar| {
                let mut classes = names(jar);
                classes.retain(|name| name.ends_with(".class") && !name.starts_with("META-INF/"));
                classes
            });
            let differing: Vec<_> = ours.symmetric_difference(&theirs).collect();
            assert!(differing.is_empty(), "{differing:?}");
        }
    }
}

fn names(jar: &Path) -> BTreeSet<String> {
    let zip = ZipArchive::new(File::open(jar).unwrap()).unwrap();
    zip.file_names().map(|name| name.unwrap().into()).collect()
}
