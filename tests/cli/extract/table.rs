//! Every behaviour and refusal that both extractors have. Each row runs on both.
//!
//! A row starts in a project with one library, `a.jar`, and a main class that prints `a`.

use super::case::{ENTRY_TIME, FILE_TIME, on_both};
use crate::config::ONE_LAYER;
#[cfg(unix)]
use crate::support::Access;
#[cfg(any(windows, target_os = "macos"))]
use crate::support::Library;

const START: &str = "-jar out/app.jar";
const START_LAUNCHER: &str = "-cp out org.springframework.boot.loader.launch.JarLauncher";
const LAUNCHER_CLASS: &str = "org/springframework/boot/loader/launch/JarLauncher.class";
const LAYERS_INDEX: &str = "BOOT-INF/layers.idx";
const LAYERS: [&str; 4] = [
    "application",
    "dependencies",
    "snapshot-dependencies",
    "spring-boot-loader",
];
/// Claims each library by name.
const NAMED_LAYERS: &str = r#"- "first":
- "second":
  - "BOOT-INF/lib/a.jar"
  - "BOOT-INF/classes/"
  - "BOOT-INF/classpath.idx"
  - "BOOT-INF/layers.idx"
  - "META-INF/"
  - "org/"
"#;

macro_rules! table {
    ($($name:ident: $($step:ident($($argument:expr),*)).+;)*) => {$(
        #[test]
        fn $name() {
            on_both(|case| case$(.$step($($argument),*))+);
        }
    )*};
}

// The forms.
table! {
    thin_jar: pack("").extract("")
        .lists("", &["app.jar", "lib"]).lists("lib", &["a.jar"])
        .has_attribute("Main-Class", Some("org.springframework.boot.loader.launch.PlainLauncher"))
        .has_attribute("Start-Class", Some("com.acme.App"))
        .has_attribute("Spring-Boot-Lib", None).prints(START, "a");
    thin_jar_in_layers: pack("").extract("--layers")
        .lists("", &LAYERS).lists("application", &["app.jar"]).lists("dependencies/lib", &["a.jar"]);
    thin_jar_with_an_agent: pack("--manifest Premain-Class=com.acme.App").extract("")
        .has_attribute("Premain-Class", Some("com.acme.App")).has_attribute("Start-Premain-Class", None);
    thin_jar_with_a_library_whose_name_is_no_url:
        file("deps.txt", "").library("a b%20#é+.jar", "id.txt")
        .pack("--manifest Class-Path=extra.jar").extract("")
        .has_attribute("Class-Path", Some("extra.jar lib/a%20b%2520%23%C3%A9+.jar")).prints(START, "x");
    thin_jar_of_a_signed_archive: pack("").sign().extract("").prints(START, "a");
    thin_jar_behind_a_launch_script: pack("--executable").extract("").prints(START, "a");
    launcher_form: pack("").extract("--launcher").is_unzipped_in("").prints(START_LAUNCHER, "a");
    launcher_form_in_layers: pack("").extract("--launcher --layers")
        .lists("", &LAYERS).lists("spring-boot-loader", &["org"])
        .lists("dependencies/BOOT-INF/lib", &["a.jar"]);
    launcher_form_of_a_war: pack("--layout war").extract("--launcher").is_unzipped_in("");
    exploded_form_of_a_war: file("pages/index.html", "").pack("--layout war --webapp pages").extract("")
        .lists("", &["app.jar", "exploded"]).is_unzipped_in("exploded")
        .has_only_a_manifest("exploded/").prints(START, "a");
    exploded_form_of_the_properties_layout: pack("--layout properties").extract("")
        .is_unzipped_in("exploded").has_only_a_manifest("exploded/").prints(START, "a")
        .file("more/id.txt", "more").prints("-Dloader.path=more -jar out/app.jar", "more");
    exploded_form_with_a_class_path: pack("--layout war --manifest Class-Path=extra/").extract("")
        .has_only_a_manifest("exploded/ extra/").file("out/extra/id.txt", "extra").prints(START, "extra");
    exploded_form_of_a_signed_archive: pack("--layout war").sign().extract("")
        .has_only_a_manifest("exploded/").prints(START, "a");
    exploded_form_in_layers: pack("--layout war").extract("--layers")
        .lists("", &LAYERS).lists("application", &["app.jar", "exploded"])
        .lists("spring-boot-loader/exploded", &["org"])
        .lists("dependencies/exploded/WEB-INF/lib", &["a.jar"]);
}

// An archive that a buildpack has zipped again.
table! {
    buildpack_thin_jar: pack("").through_a_buildpack("BOOT-INF/lib").extract("")
        .lists("lib", &["a.jar", "b.jar", "z.jar"])
        .has_attribute("Class-Path", Some("lib/a.jar lib/z.jar lib/b.jar")).prints(START, "a");
    buildpack_launcher_form: pack("").through_a_buildpack("BOOT-INF/lib").extract("--launcher")
        .is_unzipped_in("");
    buildpack_exploded_form: pack("--layout war").through_a_buildpack("WEB-INF/lib").extract("")
        .is_unzipped_in("exploded");
    buildpack_thin_jar_in_layers: pack("").patch(LAYERS_INDEX, NAMED_LAYERS)
        .through_a_buildpack("BOOT-INF/lib").extract("--layers")
        .lists("first/lib", &["b.jar", "z.jar"]).lists("second/lib", &["a.jar"]);
    buildpack_launcher_form_in_layers: pack("").patch(LAYERS_INDEX, NAMED_LAYERS)
        .through_a_buildpack("BOOT-INF/lib").extract("--layers --launcher")
        .lists("first/BOOT-INF/lib", &["b.jar", "spring-boot-jarmode-x.jar", "z.jar"]);
    an_unlisted_file_that_is_no_jar_stays_out_of_the_thin_jar:
        pack("").patch("BOOT-INF/lib/README", "text").extract("").lists("lib", &["a.jar"])
        .destination("all").extract("--launcher").is_unzipped_in("");
}

// Times.
table! {
    times_of_the_thin_jar:
        library("s.jar", "static/x").library("p.jar", "public/x/y").library("r.jar", "resources/x")
        .library("m.jar", "META-INF/resources/x").library("empty.jar", "static/")
        .library("deep.jar", "com/static/x").library("near.jar", "statics/x")
        .sibling_module("core.jar").pack("--deps modules.txt").extract("")
        .dated(FILE_TIME, &["app.jar", "lib/s.jar", "lib/p.jar", "lib/r.jar", "lib/m.jar", "lib/core-1.jar"])
        .dated(ENTRY_TIME, &["", "lib", "lib/a.jar", "lib/empty.jar", "lib/deep.jar", "lib/near.jar"]);
    times_of_the_launcher_form: library("s.jar", "static/x").pack("").extract("--launcher")
        .dated(FILE_TIME, &["BOOT-INF/classes/com/acme/App.class", "BOOT-INF/lib/s.jar", LAYERS_INDEX])
        .dated(ENTRY_TIME, &["BOOT-INF/classes", "BOOT-INF/lib/a.jar", LAUNCHER_CLASS]);
    times_of_the_exploded_form: file("pages/org/page.txt", "").pack("--layout war --webapp pages").extract("")
        .dated(FILE_TIME, &["app.jar", "exploded/org/page.txt"])
        .dated(ENTRY_TIME, &["exploded/WEB-INF/lib/a.jar", &format!("exploded/{LAUNCHER_CLASS}")]);
    times_in_layers: pack("").extract("--layers")
        .dated(FILE_TIME, &["application/app.jar"])
        .dated(ENTRY_TIME, &LAYERS).dated(ENTRY_TIME, &["dependencies/lib/a.jar"]);
    times_without_layers: library("s.jar", "static/x").pack("--no-layers").extract("")
        .dated(FILE_TIME, &["lib/s.jar"]).dated(ENTRY_TIME, &["lib/a.jar"]);
    times_with_one_layer: file("one.xml", ONE_LAYER).pack("--layers one.xml").extract("")
        .dated(FILE_TIME, &["lib/a.jar"]);
    times_of_a_deflated_library: library("s.jar", "static/x").pack("").patch("./", "").extract("")
        .dated(FILE_TIME, &["lib/s.jar"]);
    same_bytes_of_the_thin_jar: pack("").gives_the_same_bytes_elsewhere("--layers")
        .dated(ENTRY_TIME, &["dependencies/lib/a.jar"]);
    same_bytes_of_the_exploded_form: pack("--layout war").gives_the_same_bytes_elsewhere("");
    new_pages_in_the_thin_jar: shows_new_pages("jar", "--force", START);
    new_pages_in_the_launcher_form: shows_new_pages("jar", "--force --launcher", START_LAUNCHER);
    new_pages_in_the_exploded_form: shows_new_pages("war", "--force", START);
}

// A bad archive.
table! {
    an_entry_above_the_destination: pack("").patch("../escaped", "").refuses("--launcher", &["outside"]);
    a_class_above_the_destination: pack("").patch("BOOT-INF/classes/../../../escaped", "")
        .refuses("", &["outside"]);
    an_entry_with_a_backslash: pack("").patch("..\\escaped", "").refuses("--launcher", &["outside"]);
    two_entries_of_one_name: pack("").patch("BOOT-INF/classes/twin-1", "1").patch("BOOT-INF/classes/twin-2", "2")
        .misname("twin-2", b"twin-1").refuses("", &["twin-1"]).refuses("--launcher", &["twin-1"]);
    a_file_that_is_also_a_directory: pack("").patch("BOOT-INF/layers.idx/a", "")
        .refuses("--launcher", &["two files"]);
    two_files_for_one_name_in_the_thin_jar:
        pack("").patch("META-INF/twin", "1").patch("BOOT-INF/classes/META-INF/twin", "2")
        .refuses("", &["META-INF/twin"]);
    a_damaged_library: pack("").damage("BOOT-INF/lib/a.jar").refuses("", &["a.jar"]);
    a_listed_library_that_is_missing: pack("").patch("BOOT-INF/classpath.idx", "- \"BOOT-INF/lib/gone.jar\"\n")
        .refuses("", &["gone.jar"]);
    no_layers: pack("--no-layers").refuses("--layers", &["layers.idx"]);
    a_layer_above_the_destination: pack("").patch(LAYERS_INDEX, "- \"..\":\n").refuses("--layers", &["outside"]);
    a_bad_line_in_the_layers: pack("").patch(LAYERS_INDEX, "what")
        .refuses("--layers", &["index line"]).extract("").prints(START, "a");
    a_thin_jar_in_no_layer: pack("").patch(LAYERS_INDEX, "- \"a\":\n").refuses("--layers", &["no layer"]);
    a_file_in_no_layer: pack("").patch("added.txt", "").refuses("--layers --launcher", &["added.txt", "no layer"]);
}

// The destination.
table! {
    a_destination_that_is_not_empty: pack("").file("out/mine.txt", "").refuses("", &["--force"]);
    a_destination_that_is_a_file: pack("").destination("deps.txt").refuses("--force", &["not a directory"]);
    the_archives_own_directory: pack("").destination(".").refuses("--force", &["app.jar"]);
    a_directory_in_the_way: pack("").file("out/app.jar/mine.txt", "").refuses("--force", &["in the way"]);
    a_file_in_the_way: pack("").file("out/lib", "").refuses("--force", &["in the way"]);
    a_file_that_appears_meanwhile: refuses_a_file_that_appears();
    force_deletes_nothing: pack("").old_file("out/app.jar").old_file("out/lib/mine.txt").old_file("out/lib/stray.jar")
        .extract("--force").lists("", &["app.jar", "lib"]).lists("lib", &["a.jar", "mine.txt", "stray.jar"])
        .prints(START, "a");
    a_stray_jar_of_the_launcher_form: pack("").extract("--launcher").extract("--launcher --force")
        .old_file("out/BOOT-INF/lib/notes.txt").extract("--launcher --force")
        .old_file("out/BOOT-INF/lib/old.jar").refuses("--launcher --force", &["BOOT-INF/lib/old.jar"]);
    a_stray_jar_in_a_subdirectory: pack("").old_file("out/BOOT-INF/lib/more/old.JAR")
        .refuses("--launcher --force", &["more/old.JAR"]);
    a_stray_jar_of_the_exploded_form: pack("--layout war").old_file("out/exploded/WEB-INF/lib/old.jar")
        .refuses("--force", &["exploded/WEB-INF/lib/old.jar"]);
    a_stray_provided_jar: pack("--layout war").old_file("out/WEB-INF/lib-provided/old.jar")
        .refuses("--launcher --force", &["lib-provided/old.jar"]);
    a_stray_jar_in_a_layer_that_is_now_empty: pack("").old_file("out/snapshot-dependencies/BOOT-INF/lib/old.jar")
        .refuses("--launcher --layers --force", &["snapshot-dependencies/BOOT-INF/lib/old.jar"]);
    a_jar_of_another_project_in_the_destination: pack("").old_file("out/target/shop/WEB-INF/lib/other.jar")
        .extract("--launcher --force").prints(START_LAUNCHER, "a");
}

// On Windows the first has a drive, and only Java 8 opens the second.
#[cfg(unix)]
table! {
    an_absolute_entry: pack("").patch_in_an_absolute_name().refuses("--launcher", &["outside"]);
    an_entry_name_that_is_not_utf8: pack("").patch("BOOT-INF/classes/caf_.txt", "")
        .misname("caf_.txt", b"caf\xe9.txt").refuses("", &["UTF-8"]).refuses("--launcher", &["UTF-8"]);
}

// Links, modes and owners.
#[cfg(unix)]
table! {
    a_linked_directory: pack("").link("out/lib", "../classes").refuses("--force", &["a link"]);
    a_linked_file_is_replaced_and_not_followed: pack("").file("mine.txt", "mine")
        .link("out/lib/a.jar", "../../mine.txt").extract("--force").holds("mine.txt", "mine").prints(START, "a");
    a_failure_in_the_thin_jar_is_undone: pack("").old_file("out/app.jar").old_file("out/lib/a.jar")
        .chmod("out/lib", 0o555).unprivileged().refuses("--force", &["lib"]).chmod("out/lib", 0o755);
    a_failure_in_the_launcher_form_is_undone: pack("").extract("--launcher")
        .library("b.jar", "b.txt").file("classes/new/file.txt", "").pack("").unprivileged()
        .chmod("out/BOOT-INF/lib", 0o555).refuses("--launcher --force", &["lib"]).chmod("out/BOOT-INF/lib", 0o755)
        .chmod("out/META-INF", 0o555).refuses("--launcher --force", &["META-INF"]).chmod("out/META-INF", 0o755);
    a_replaced_file_keeps_its_mode_and_owner: pack("").old_file("out/app.jar")
        .give_away("out/app.jar", 0o750).replaces("app.jar")
        .old_file("out/lib/a.jar").chmod("out/lib/a.jar", 0o400).replaces("lib/a.jar");
}

// Names that only some disks can hold.
#[cfg(target_os = "linux")]
table! {
    names_that_windows_lacks: pack("").patch("a.txt:x", "").patch("CON", "").patch("end.", "")
        .patch("Twin", "1").patch("twin", "2").extract("--launcher").is_unzipped_in("");
}
#[cfg(any(windows, target_os = "macos"))]
table! {
    files_that_differ_in_case: pack("").patch("BOOT-INF/classes/Twin", "1").patch("BOOT-INF/classes/twin", "2")
        .refuses("--launcher", &["classes/Twin", "classes/twin", "only in case"]).extract("").prints(START, "a");
    directories_that_differ_in_case: pack("").patch("Twin/a", "").patch("twin/b", "")
        .refuses("--launcher", &["Twin", "twin", "only in case"]);
    a_file_and_a_directory_that_differ_in_case: pack("").patch("LICENSE", "").patch("license/a", "")
        .refuses("--launcher", &["LICENSE", "license", "only in case"]);
    libraries_that_differ_in_case: pack("").patch("BOOT-INF/lib/A.jar", Library::default().bytes())
        .refuses("", &["lib/A.jar", "lib/a.jar", "only in case"]);
}
#[cfg(windows)]
table! {
    a_name_with_a_stream: pack("").patch("BOOT-INF/classes/a.txt:x", "")
        .refuses("--launcher", &["a.txt:x", "Windows forbids"]).extract("").prints(START, "a");
    a_name_with_a_drive: pack("").patch("C:/escaped", "").refuses("--launcher", &["C:/escaped", "Windows forbids"]);
    a_name_with_a_backslash: pack("").patch("a\\b", "").refuses("--launcher", &["a\\b", "Windows forbids"]);
    a_file_named_as_a_device: pack("").patch("nul.tar.gz", "").refuses("--launcher", &["nul.tar.gz", "device"]);
    a_directory_named_as_a_device: pack("").patch("CON/a", "").refuses("--launcher", &["CON/a", "device"]);
    a_library_named_as_a_device: pack("").patch("BOOT-INF/lib/com1.jar", Library::default().bytes())
        .refuses("", &["com1.jar", "device"]);
    a_layer_named_as_a_device: pack("").patch(LAYERS_INDEX, NAMED_LAYERS.replace("first", "aux"))
        .refuses("--layers", &["aux", "device"]);
    a_name_that_ends_in_a_dot: pack("").patch("end.", "").refuses("--launcher", &["end.", "Windows drops"]);
    a_name_that_ends_in_a_space: pack("").patch("end /a", "").refuses("--launcher", &["end /a", "Windows drops"]);
    names_that_only_resemble_devices: pack("").patch("console.txt", "").patch("com10", "").patch("a.nul", "")
        .extract("--launcher").is_unzipped_in("");
    a_long_path: pack("").patch(&format!("{}end.txt", "twenty-characters-x/".repeat(15)), "deep")
        .extract("--launcher").is_unzipped_in("").prints(START_LAUNCHER, "a");
    a_file_in_use_is_left_and_the_rest_is_undone: pack("").old_file("out/app.jar").old_file("out/lib/a.jar")
        .refuses_while_in_use("lib/a.jar").extract("--force").prints(START, "a");
    a_read_only_file_is_replaced: pack("").old_file("out/app.jar").read_only("app.jar")
        .extract("--force").lists("", &["app.jar", "lib"]).prints(START, "a");
}

/// Only root can make a file that is someone else's. For others it is their own, and is replaced.
#[cfg(unix)]
#[test]
fn an_owner_that_cannot_be_kept() {
    on_both(|case| {
        case.pack("").old_file("out/app.jar");
        case.give_away("out/app.jar", 0o644).unprivileged();
        match Access::is_root() {
            true => case.refuses("--force", &["app.jar", "owner"]),
            false => case.replaces("app.jar"),
        }
    });
}
