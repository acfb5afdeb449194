//! `--layout flat` beside the Shade plugin and Bazel's `singlejar`, from the same jars.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use zip::ZipArchive;

use crate::build_tools::{shop, time_of_goals};
use crate::measure::{clear_for_writing, output_and_peak_memory, peak_memory, time};
use crate::race::{Race, Turn};
use crate::support::{BOOTPACK, Checkout, Run, maven, tool_home};
use crate::table::megabytes;

const ROUNDS: usize = 11;
const SHADE_ROUNDS: usize = 3;
const MAIN_CLASS: &str = "com.example.shop.ShopApplication";
const PLAIN_JAR: &str = "target/shop.jar";
const SHADED_JAR: &str = "target/shaded.jar";
const LIST: &str = "target/deps.txt";
const GUAVA: &str = "<dependency><groupId>com.google.guava</groupId>\
                     <artifactId>guava</artifactId><version>33.8.0-jre</version></dependency>";

pub fn plain() {
    let job = Job::prepare(&[]);
    let output = job.checkout.path("new.jar");
    let memory = peak_memory(&job.singlejar(&output));
    job.race()
        .with("`singlejar`", || {
            time(&mut job.singlejar(clear_for_writing(&output, &job.ours))).with_memory(memory)
        })
        .with("`cp` of the archive", || {
            let new_file = clear_for_writing(&output, &job.ours);
            time(Command::new("cp").arg(&job.ours).arg(new_file))
        })
        .run("Beside singlejar", ROUNDS);
    job.compare_with_shade();
}

pub fn relocating() {
    Job::prepare(&["com.google.common", "com.fasterxml.jackson"]).compare_with_shade();
}

/// The large sample with Guava, built as far as its plain jar.
struct Job {
    checkout: Checkout,
    /// Each moves below `shaded`.
    packages: &'static [&'static str],
    ours: PathBuf,
}

impl Job {
    fn prepare(packages: &'static [&'static str]) -> Self {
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
             </configuration>"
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

        let job = Self {
            ours: checkout.path("ours.jar"),
            checkout,
            packages,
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
        command.args(["build", "--layout", "flat", "--include-devtools"]);
        command.args(["--main-class", MAIN_CLASS, "-o"]).arg(output);
        command.arg("--classes").arg(self.checkout.path(PLAIN_JAR));
        command.arg("--deps").arg(self.checkout.path(LIST));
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

    /// The time of the goal, and the peak memory of all of Maven.
    fn shade(&self) -> Turn {
        clear_for_writing(&self.checkout.path(SHADED_JAR), &self.ours);
        let mut mvn = maven::command(&self.checkout.path(""));
        mvn.args(["-Plarge", "package"])
            .arg(format!("-Dstart-class={MAIN_CLASS}"))
            .arg("-Dorg.slf4j.simpleLogger.showDateTime=true");
        let (log, memory) = output_and_peak_memory(&mvn);
        let step = time_of_goals(&log, &[":shade "]);
        assert_ne!(step, 0, "{log}");
        Turn::from(Duration::from_millis(step)).with_memory(memory)
    }

    fn race(&self) -> Race<'_> {
        let output = self.checkout.path("new.jar");
        let memory = peak_memory(&self.bootpack(&output));
        Race::default().with("bootpack", move || {
            time(&mut self.bootpack(clear_for_writing(&output, &self.ours))).with_memory(memory)
        })
    }

    fn compare_with_shade(&self) {
        self.race()
            .with("Shade's goal", || self.shade())
            .run("Beside Shade", SHADE_ROUNDS);
        let shaded = self.checkout.path(SHADED_JAR);
        let [ours, shades] = [&self.ours, &shaded].map(|jar| {
            let mut classes = names(jar);
            classes.retain(|name| name.ends_with(".class") && !name.starts_with("META-INF/"));
            classes
        });
        let differing: Vec<_> = ours.symmetric_difference(&shades).collect();
        assert!(differing.is_empty(), "{differing:?}");
        println!(
            "Both packed the same {} classes. Shade's jar has {}.\n",
            ours.len(),
            megabytes(fs::metadata(shaded).unwrap().len())
        );
    }
}

fn names(jar: &Path) -> BTreeSet<String> {
    let zip = ZipArchive::new(File::open(jar).unwrap()).unwrap();
    zip.file_names().map(|name| name.unwrap().into()).collect()
}
