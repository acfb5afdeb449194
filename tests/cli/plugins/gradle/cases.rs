//! The builds that must come out as with Spring's plugin, or fail by name.

use Effect::*;

/// A module with one class, one resource, SnakeYAML, the sibling `core` and `extra/note.txt`.
pub struct Case {
    pub name: &'static str,
    pub boot: &'static str,
    pub is_kotlin: bool,
    pub plugins: &'static str,
    pub script: &'static str,
    pub files: &'static [(&'static str, &'static str)],
    /// The one that the effects are about.
    pub archive: &'static str,
    pub effects: &'static [Effect],
}

/// What shows that a case's feature has done something.
#[derive(Debug)]
pub enum Effect {
    Has(&'static str),
    /// No entry begins so.
    Lacks(&'static str),
    Says(&'static str, &'static str),
    Mode(&'static str, u32),
    /// Among the archive's raw bytes.
    Holds(&'static str),
    /// A file beside the archive.
    Leaves(&'static str),
    LeavesNo(&'static str),
    Prints(&'static str),
    /// Spring's plugin builds it, and bootpack fails with this word.
    Refused(&'static str),
}

impl Case {
    pub fn refusal(&self) -> Option<&str> {
        match self.effects {
            [Refused(word)] => Some(word),
            _ => None,
        }
    }
}

const MANIFEST: &str = "META-INF/MANIFEST.MF";
const LAYERS: &str = "BOOT-INF/layers.idx";
const OTHER_MAIN: (&str, &str) = (
    "src/main/java/com/acme/Other.java",
    "package com.acme;
    public class Other { public static void main(String[] a) { System.out.print(\"other\"); } }",
);

const BOOT_3: Case = Case {
    name: "",
    boot: "3.5.16",
    is_kotlin: false,
    plugins: "",
    script: "",
    files: &[],
    archive: "NAME-1.0.jar",
    effects: &[],
};
const BOOT_4: Case = Case {
    boot: "4.2.0",
    ..BOOT_3
};
const WAR: Case = Case {
    plugins: "id('war')",
    archive: "NAME-1.0.war",
    ..BOOT_3
};

pub const ON_GRADLE_9: &[Case] = &[
    Case {
        name: "defaults",
        files: &[
            ("src/main/resources/META-INF/services/com.acme.Service", "com.acme.App"),
            ("src/main/resources/META-INF/spring.factories", "a=b"),
            ("src/main/resources/META-INF/aop.xml", "<aspectj/>"),
            ("src/main/resources/BOOT-INF/odd.txt", "odd"),
            (
                "src/main/resources/META-INF/native-image/org.yaml/snakeyaml/2.4/reachability-metadata.properties",
                "override=true",
            ),
            ("src/main/resources/with space/$ \"quoted\" #1.txt", "name"),
        ],
        effects: &[Prints("Hello"), Has("META-INF/spring.factories"), Has("META-INF/native-image/argfile"), Leaves("defaults-1.0-plain.jar")],
        ..BOOT_4
    },
    Case {
        name: "frontend",
        script: "def site = layout.buildDirectory.file('resources/main/static/app.js')
            tasks.register('frontend') {
                mustRunAfter processResources, resolveMainClassName, jar
                doLast { site.get().asFile.text = 'built' }
            }
            bootJar.dependsOn 'frontend'",
        effects: &[Says("BOOT-INF/classes/static/app.js", "built")],
        ..BOOT_4
    },
    Case {
        name: "hooks",
        script: "bootJar {
                doFirst { it.manifest.attributes('Early': 'yes') }
                doLast { new File(it.destinationDirectory.get().asFile, 'copy.jar').bytes = it.archiveFile.get().asFile.bytes }
            }",
        archive: "copy.jar",
        effects: &[Says(MANIFEST, "Early: yes")],
        ..BOOT_3
    },
    Case {
        name: "copying",
        script: "def bundle = tasks.register('bundle', Tar) { from 'extra'; compression = Compression.GZIP }
            bootJar {
                from(tarTree(bundle.flatMap { it.archiveFile })) { into 'untarred'; filePermissions { unix('0755') } }
                from('extra') { into 'docs'; rename 'note', 'read-me'; expand(version: '1.0') }
                bootInf { from('extra') { into 'classes'; filter { it.toUpperCase() } } }
                metaInf { from 'extra' }
                from(zipTree('../a.jar')) { into 'unzipped' }
            }",
        effects: &[
            Says("docs/read-me.txt", "Version 1.0"),
            Says("BOOT-INF/classes/note.txt", "VERSION"),
            Has("META-INF/note.txt"),
 Says("untarred/note.txt", "Version"),
            Says("unzipped/name.txt", "a.jar"),
        ],
        ..BOOT_4
    },
    Case {
        name: "excluding",
        script: "bootJar {
                exclude '**/secret.txt'
                filesMatching('**/snakeyaml-*') { it.exclude() }
                rootSpec.filesMatching('**/core-*') { it.name = 'renamed.jar' }
                includeEmptyDirs = false
            }",
        files: &[("src/main/resources/private/secret.txt", "secret")],
        effects: &[Lacks("BOOT-INF/classes/private/secret"), Lacks("BOOT-INF/lib/snake"), Has("BOOT-INF/lib/renamed.jar")],
        ..BOOT_3
    },
    Case {
        name: "unpacking",
        script: "bootJar { requiresUnpack '**/snakeyaml-*.jar' }",
        effects: &[Holds("snakeyaml-2.4.jarUNPACK"), Prints("Hello")],
        ..BOOT_4
    },
    Case {
        name: "publishing",
        script: "publishing.publications.create('boot', MavenPublication) { artifact tasks.named('bootJar') }",
        archive: "repository/com/acme/NAME/1.0/NAME-1.0.jar",
        effects: &[Prints("Hello")],
        ..BOOT_4
    },
    Case {
        name: "development",
        script: "dependencies { developmentOnly('org.springframework.boot:spring-boot-devtools:3.5.16') { transitive = false } }
            bootJar { classpath configurations.developmentOnly }",
        effects: &[Has("BOOT-INF/lib/spring-boot-devtools-3.5.16.jar")],
        ..BOOT_3
    },
    Case {
        name: "libraries",
        script: "dependencies {
                implementation files('../z.jar', '../a.jar', '../next-2.0-SNAPSHOT.jar', 'extra/note.txt')
                runtimeOnly('org.springframework.boot:spring-boot-starter:3.5.16') { transitive = false }
                runtimeOnly 'org.springframework.boot:spring-boot-configuration-processor:3.5.16'
                runtimeOnly 'org.eclipse.jdt:org.eclipse.jdt.annotation:2.3.0'
                developmentOnly 'org.slf4j:slf4j-api:2.0.17'
            }
            bootJar { bootInf { from('../a.jar') { into 'lib/more'; rename 'a', 'b' } } }",
        effects: &[
            Says("BOOT-INF/classpath.idx", "z.jar\"\n- \"BOOT-INF/lib/a.jar"),
            Has("BOOT-INF/lib/spring-boot-configuration-processor-3.5.16.jar"),
            Lacks("BOOT-INF/lib/spring-boot-starter"),
            Lacks("BOOT-INF/lib/slf4j"),
            Lacks("BOOT-INF/lib/note"),
 Has("META-INF/BOOT.SF"),
        ],
        ..BOOT_4
    },
    Case {
        name: "disabled",
        script: "bootJar { enabled = false }
            springBoot { mainClass = 'com.acme.App' }
            def other = tasks.register('otherJar', org.springframework.boot.gradle.tasks.bundling.BootJar) {
                archiveClassifier = 'other'
                mainClass = 'com.acme.Other'
                targetJavaVersion = JavaVersion.VERSION_11
                classpath sourceSets.main.runtimeClasspath
            }
            assemble.dependsOn other",
        files: &[OTHER_MAIN],
        archive: "NAME-1.0-other.jar",
        effects: &[LeavesNo("disabled-1.0.jar"), Prints("other"), Says(MANIFEST, "Build-Jdk-Spec: 11")],
        ..BOOT_4
    },
    Case {
        name: "launcher",
        script: "bootJar.manifest.attributes('Main-Class': 'org.springframework.boot.loader.launch.PropertiesLauncher')
            tasks.withType(JavaExec).configureEach { args '--debug' }",
        effects: &[Says(MANIFEST, "PropertiesLauncher"), Prints("Hello")],
        ..BOOT_3
    },
    Case {
        name: "manifest",
        script: "bootJar.manifest {
                attributes('Start-Class': 'com.acme.Other', 'Implementation-Title': 'GradleProject', 'Late': provider { 'é' })
                attributes(['Sealed': 'true'], 'com/acme/')
                from 'more.mf'
            }
            springBoot { mainClass = 'com.acme.App' }",
        files: &[OTHER_MAIN, ("more.mf", "Manifest-Version: 1.0\nMerged: yes\n")],
        effects: &[Prints("other"), Says(MANIFEST, "Merged: yes"), Says(MANIFEST, "Name: com/acme/")],
        ..BOOT_4
    },
    Case {
        name: "layers",
        script: "dependencies { implementation files('../a.jar') }
            bootJar.layered {
                application {
                    intoLayer('loader') { include 'org/springframework/boot/loader/**' }
                    intoLayer('styles') { include 'static/*.css' }
                    intoLayer('rest')
                }
                dependencies {
                    intoLayer('modules') { includeProjectDependencies() }
                    intoLayer('yaml') { include 'org.yaml:*:*' }
                    intoLayer('libraries')
                }
                layerOrder = ['libraries', 'yaml', 'loader', 'modules', 'styles', 'rest']
            }",
        files: &[("src/main/resources/static/a&b.js", "")],
        effects: &[Says(LAYERS, "\"styles\":\n  - \"BOOT-INF/classes/static/site.css")],
        ..BOOT_4
    },
    Case {
        name: "unlayered",
        script: "bootJar { layered { enabled = false }; includeTools = false }",
        effects: &[Lacks(LAYERS)],
        ..BOOT_4
    },
    Case {
        name: "script",
        script: "bootJar { launchScript { properties 'logFolder': '/srv/logs' } }",
        effects: &[Holds("/srv/logs"), Prints("Hello")],
        ..BOOT_3
    },
    Case {
        name: "classic",
        script: "bootJar { loaderImplementation = org.springframework.boot.loader.tools.LoaderImplementation.CLASSIC }",
        effects: &[
            Has("org/springframework/boot/loader/jar/JarFile.class"),
            Has("BOOT-INF/lib/spring-boot-jarmode-tools-3.5.16.jar"),
            Prints("Hello"),
        ],
        ..BOOT_3
    },
    Case {
        name: "duplicates",
        script: "bootJar {
                duplicatesStrategy = DuplicatesStrategy.EXCLUDE
                bootInf { from('extra') { into 'classes' } }
                classpath 'more'
            }",
        files: &[("src/main/resources/note.txt", "first"), ("more/more.txt", ""), ("more/META-INF/MANIFEST.MF", "Stray: yes\n")],
        effects: &[Has("BOOT-INF/classes/note.txt"), Has("BOOT-INF/classes/more.txt")],
        ..BOOT_4
    },
    Case {
        name: "war",
        boot: "4.2.0",
        script: "dependencies { providedRuntime 'org.slf4j:slf4j-api:2.0.17' }
            bootWar {
                webXml = file('extra/note.txt')
                webInf { from 'extra' }
                providedClasspath files('../z.jar')
                requiresUnpack '**/slf4j-*'
            }
            publishing.publications.create('boot', MavenPublication) { artifact bootWar }",
        files: &[("src/main/webapp/org/page.html", "page"), ("src/main/webapp/META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nStray: yes\n"), ("src/main/resources/META-INF/own.txt", "own")],
        effects: &[Has("WEB-INF/web.xml"), Has("org/page.html"), Has("WEB-INF/lib-provided/z.jar"), Prints("Hello")],
        ..WAR
    },
    Case {
        name: "kotlin",
        is_kotlin: true,
        script: r#"springBoot { buildInfo { excludes.add("time") } }
            tasks.bootJar {
                archiveFileName = "shop.jar"
                manifest.attributes("Team" to "a \"b\" \\ c")
                requiresUnpack { it.name.startsWith("core") }
            }"#,
        archive: "shop.jar",
        effects: &[Says("META-INF/build-info.properties", "kotlin"), Holds("core-1.0.jarUNPACK")],
        ..BOOT_4
    },
    Case {
        name: "sbom",
        plugins: "id('org.cyclonedx.bom')",
        // It holds a time and a random number.
        script: r#"tasks.named('cyclonedxBom') {
                doLast { it.jsonOutput.get().asFile.with { text = text.replaceAll(/"(timestamp|serialNumber)".*/, '') } }
            }"#,
        effects: &[Says("META-INF/sbom/application.cdx.json", "snakeyaml"), Says(MANIFEST, "Sbom-Format")],
        ..BOOT_4
    },
    Case {
        name: "subclass",
        script: "abstract class Own extends org.springframework.boot.gradle.tasks.bundling.BootJar {
                void copy() { super.copy() }
            }
            assemble.dependsOn tasks.register('own', Own) {
                archiveClassifier = 'own'
                mainClass = 'com.acme.App'
                targetJavaVersion = JavaVersion.VERSION_17
                classpath sourceSets.main.runtimeClasspath
            }",
        effects: &[Refused("`Own` cannot override `copy`")],
        ..BOOT_4
    },
    Case {
        name: "charset",
        script: "bootJar { metadataCharset = 'ISO-8859-1' }",
        effects: &[Refused("`metadataCharset`")],
        ..BOOT_4
    },
    Case {
        name: "foreign-launcher",
        script: "bootJar.manifest.attributes('Main-Class': 'com.acme.App')",
        effects: &[Refused("`Main-Class`")],
        ..BOOT_4
    },
];

pub const ON_GRADLE_8: &[Case] = &[
    Case {
        name: "component",
        script: "bootJar { archiveClassifier = 'boot' }
            jar { archiveClassifier = '' }
            publishing.publications.create('all', MavenPublication) { from components.java; artifact bootJar }",
        archive: "repository/com/acme/NAME/1.0/NAME-1.0-boot.jar",
        effects: &[Leaves("repository/com/acme/component/1.0/component-1.0.module")],
        ..BOOT_3
    },
    Case {
        name: "modes",
        script: "file('run.sh').setExecutable(true, false)
            bootJar {
                from 'run.sh'
                from('extra') { into 'bin'; filePermissions { unix('0750') } }
                from('extra') { into 'private'; eachFile { it.permissions { unix('0600') } } }
                preserveFileTimestamps = false
                reproducibleFileOrder = true
            }",
        files: &[("run.sh", "")],
        effects: &[Mode("run.sh", 0o755), Mode("bin/note.txt", 0o750), Mode("private/note.txt", 0o600)],
        ..BOOT_3
    },
    Case {
        name: "distribution",
        plugins: "id('application')",
        script: "application { mainClass = 'com.acme.Other' }
            bootDistZip { destinationDirectory = base.libsDirectory }",
        files: &[OTHER_MAIN],
        effects: &[Prints("other"), Leaves("distribution-boot-1.0.zip")],
        ..BOOT_3
    },
    Case {
        name: "own-script",
        script: "bootJar { launchScript { script = file('start.sh'); properties 'who': 'me' } }",
        files: &[("start.sh", "#!/bin/sh\necho {{who}} {{where:here}}\nexit\n")],
        effects: &[Holds("echo me here")],
        ..BOOT_3
    },
    Case {
        name: "kotlin",
        is_kotlin: true,
        plugins: r#"id("war")"#,
        script: r#"dependencies { providedRuntime("org.slf4j:slf4j-api:2.0.17") }
            tasks.bootWar {
                from("extra")
                layered {
                    application { intoLayer("pages") { include("*.txt") }; intoLayer("rest") }
                    dependencies { intoLayer("others") { excludeProjectDependencies() }; intoLayer("rest") }
                    layerOrder = listOf("others", "pages", "rest")
                }
            }"#,
        effects: &[Says("WEB-INF/layers.idx", "\"pages\":\n  - \"note.txt")],
        ..WAR
    },
    Case {
        name: "shadow",
        plugins: "id('com.gradleup.shadow')",
        script: "assemble.dependsOn shadowJar",
        files: &[("gradle.properties", "bootpack.shadow=false")],
        effects: &[Leaves("shadow-1.0-all.jar"), Lacks("BOOT-INF/classes/org/yaml"), Prints("Hello")],
        ..BOOT_3
    },
    Case {
        name: "unversioned",
        script: "version = 'unspecified'
            bootJar { archiveExtension = 'war'; zip64 = true; entryCompression = ZipEntryCompression.STORED }",
        archive: "NAME.war",
        effects: &[Has("BOOT-INF/classes/com/acme/App.class"), Prints("Hello")],
        ..BOOT_3
    },
    Case {
        name: "two-contents",
        script: "bootJar {
                duplicatesStrategy = DuplicatesStrategy.INCLUDE
                bootInf { from('extra') { into 'classes' } }
            }",
        files: &[("src/main/resources/note.txt", "first")],
        effects: &[Refused("`BOOT-INF/classes/note.txt`")],
        ..BOOT_3
    },
    Case {
        name: "moved-classes",
        script: "bootJar.manifest.attributes('Spring-Boot-Classes': 'elsewhere/')",
        effects: &[Refused("`Spring-Boot-Classes`")],
        ..BOOT_3
    },
];

/// These plugins use what Gradle has deprecated, or cannot use the configuration cache.
pub const WITH_OLD_PLUGINS: &[Case] = &[
    Case {
        name: "boot-2",
        boot: "2.7.18",
        script: "bootJar { launchScript(); requiresUnpack '**/core-*' }",
        effects: &[
            Says(MANIFEST, "loader.JarLauncher"),
            Holds("### BEGIN INIT INFO"),
            Prints("Hello"),
        ],
        ..BOOT_3
    },
    Case {
        name: "boot-2-war",
        boot: "2.7.18",
        script: "dependencies { providedRuntime 'org.slf4j:slf4j-api:2.0.17' }
            bootWar.layered {
                includeLayerTools = false
                application { intoLayer('styles') { exclude 'static/**' }; intoLayer('rest') }
                dependencies { intoLayer('rest') }
                layerOrder = ['styles', 'rest']
            }",
        effects: &[
            Has("WEB-INF/lib-provided/slf4j-api-2.0.17.jar"),
            Says("WEB-INF/layers.idx", "styles"),
        ],
        ..WAR
    },
    Case {
        name: "boot-3-0",
        boot: "3.0.13",
        plugins: "id('io.spring.dependency-management')",
        script: "dependencies { implementation 'org.slf4j:slf4j-api' }",
        effects: &[Has("BOOT-INF/lib/slf4j-api-2.0.9.jar"), Prints("Hello")],
        ..BOOT_3
    },
    Case {
        name: "boot-3-2",
        boot: "3.2.12",
        script: "bootJar { loaderImplementation = org.springframework.boot.loader.tools.LoaderImplementation.CLASSIC }",
        effects: &[
            Has("BOOT-INF/lib/spring-boot-jarmode-layertools-3.2.12.jar"),
            Prints("Hello"),
        ],
        ..BOOT_3
    },
    Case {
        name: "native",
        plugins: "id('org.graalvm.buildtools.native')",
        // The application has no Spring context to process.
        script: "processAot.enabled = false
            dependencies { implementation 'com.h2database:h2:2.1.210' }",
        effects: &[
            Says(MANIFEST, "Spring-Boot-Native-Processed: true"),
            Has("META-INF/native-image/com.h2database/h2/2.1.210/reflect-config.json"),
        ],
        ..BOOT_3
    },
];
