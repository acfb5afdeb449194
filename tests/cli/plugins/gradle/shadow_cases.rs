//! What a ShadowJar task can be told. Each case is a task of its own in one project.

pub struct Case {
    pub name: &'static str,
    pub script: &'static str,
    pub verdict: Verdict,
}

pub enum Verdict {
    /// As Shadow's, with an entry that shows that the script counted. `!` says that it is absent.
    Same(&'static str),
    /// The same but for this entry, which Shadow takes from one jar and bootpack from all.
    Merged(&'static str),
    /// Has every class of Shadow's, and runs. Both have these entries, or with `!` lack them.
    Smaller(&'static str),
    /// bootpack fails with these words, and with the way out.
    Refused(&'static str),
    /// Both fail, bootpack with these words.
    Fails(&'static str),
}

use Verdict::*;

const fn case(name: &'static str, script: &'static str, verdict: Verdict) -> Case {
    Case {
        name,
        script,
        verdict,
    }
}

pub const CASES: &[Case] = &[
    case(
        "relocated",
        "relocate 'org.foo', 'x.foo'; relocate 'org.yaml', 'x.yaml'",
        Same("x/foobar/Near.class"),
    ),
    case(
        "dotted",
        "relocate 'org.foo.', 'org.foo.shaded.'",
        Same("org/foobar/Near.class"),
    ),
    case(
        "included",
        "relocate('org.foo', 'x.foo') { include 'org.foo.*'; exclude 'org.foo.Second' }",
        Same("org/foo/deep/Deep.class"),
    ),
    case(
        "excluded",
        "relocate('org.foo', 'x.foo') { exclude 'org.foo.deep.**'; exclude 'org/foo/data.txt' }",
        Same("org/foo/data.txt"),
    ),
    case(
        "strings",
        "relocate('org.foo.deep', 'x.deep') { skipStringConstants = true }",
        Same("x/deep/Deep.class"),
    ),
    case(
        "wideFirst",
        "relocate 'org.foo', 'x'; relocate 'org.foo.deep', 'y'",
        Same("x/deep/Deep.class"),
    ),
    case(
        "narrowFirst",
        "relocate 'org.foo.deep', 'y'; relocate 'org.foo', 'x'",
        Same("y/Deep.class"),
    ),
    case(
        "leftOver",
        "relocate('org.foo', 'x') { exclude 'org.foo.deep.Deep' }; relocate 'org.foo.deep', 'y'",
        Same("y/Deep.class"),
    ),
    case(
        "shared",
        "relocate('org.foo', 'x') { include 'org.foo.deep.*' }; relocate 'org.foo', 'y'",
        Same("y/First.class"),
    ),
    case(
        "automatic",
        "enableAutoRelocation = true; relocationPrefix = 'own'; relocate 'org.foo.deep', 'y'",
        Same("own/org/yaml/snakeyaml/Yaml.class"),
    ),
    case(
        "ownMain",
        "relocate 'com.acme', 'x.acme'; manifest.attributes.remove('Main-Class'); mainClass = 'x.acme.App'",
        Same("x/acme/App.class"),
    ),
    case(
        "natives",
        "relocate 'META-INF/native/libone', 'META-INF/native/libx_one'
        relocate(new SimpleRelocator('^docs/(.*)[.]md', 'notes/$1.txt', [], [], true))",
        Same("notes/one.txt"),
    ),
    case(
        "renamedResult",
        "relocate(new SimpleRelocator('^same[.]properties', 'other.properties', [], [], true))
        transform(PropertiesFileTransformer) { paths = ['same.properties'] }",
        Same("other.properties"),
    ),
    case(
        "agent",
        "relocate 'com.acme', 'com.acme.inner'; manifest.attributes.remove('Main-Class'); mainClass = 'com.acme.inner.App'
        manifest.attributes('Premain-Class': 'com.acme.inner.App')",
        Same("com/acme/inner/App.class"),
    ),
    case(
        "modes",
        "filesMatching('**/libone.bin') { permissions { unix '755' } }",
        Same("META-INF/native/libone.bin"),
    ),
    case(
        "addedExcluded",
        "relocate('org.foo.', 'org.foo.shaded.') { exclude 'org/foo/shaded/**' }
        transform(IncludeResourceTransformer) { resource = 'org/foo/shaded/added.txt'; file = project.file('extra/note.txt') }",
        Same("org/foo/shaded/added.txt"),
    ),
    case(
        "deduplicated",
        "duplicatesStrategy = 'include'; transform(DeduplicatingResourceTransformer)",
        Fails("same.txt"),
    ),
    case(
        "allModes",
        "filePermissions { unix '755' }",
        Same("same.txt"),
    ),
    case(
        "addedInside",
        "relocate 'org.foo.', 'org.foo.shaded.'
        transform(IncludeResourceTransformer) { resource = 'org/foo/shaded/added.txt'; file = project.file('extra/note.txt') }",
        Refused("cannot write `org/foo/shaded/added.txt`"),
    ),
    case(
        "stringsLeft",
        "relocate('org.foo.deep', 'x.deep') { skipStringConstants = true }; relocate 'org.foo', 'x'",
        Refused("the same `skipStringConstants`"),
    ),
    case(
        "stringsNarrow",
        "relocate('org.foo', 'x') { skipStringConstants = true }; relocate 'org.foo.deep', 'x.deep'",
        Refused("the same `skipStringConstants`"),
    ),
    case(
        "patterns",
        "exclude 'META-INF/maven/**', '**/*.md', 'own.txt'; exclude { it.name == 'data.txt' }",
        Same("!org/foo/data.txt"),
    ),
    case(
        "only",
        "include '**/*.class', 'META-INF/services/*', 'META-INF/MANIFEST.MF', 'same.txt'",
        Same("!own.txt"),
    ),
    case(
        "filtered",
        "dependencies { exclude(dependency('org.yaml:.*:.*')); exclude(project(':two')) }",
        Same("!org/foo/Second.class"),
    ),
    case(
        "configured",
        "configurations = [project.configurations.runtimeClasspath, project.configurations.extra]",
        Same("org/slf4j/Logger.class"),
    ),
    case(
        "copied",
        "from('extra') { into 'more'; expand(version: '7'); filePermissions { unix '750' } }
        from('extra') { rename 'note', 'same' }
        from 'nested.jar'",
        Same("nested.jar"),
    ),
    case(
        "actions",
        "rename 'one.md', 'first.md'
        filesMatching('**/data.txt') { filter { it.toUpperCase() } }
        eachFile { if (it.name == 'two.md') it.exclude() }",
        Same("docs/first.md"),
    ),
    case(
        "attributes",
        "manifest { attributes('Start-Class': 'a.B', 'Class-Path': 'z.jar'); attributes([Sealed: true], 'com/acme/') }",
        Same("own.txt"),
    ),
    case(
        "unversioned",
        "addMultiReleaseAttribute = false",
        Same("own.txt"),
    ),
    case(
        "transformed",
        "filesMatching(['same.*', 'META-INF/NOTICE', 'META-INF/LICENSE']) { duplicatesStrategy = 'include' }
        relocate 'org.foo', 'x.foo'
        append 'same.txt', '\\n---\\n'
        transform(PropertiesFileTransformer) { paths = ['same.properties']; mergeStrategy = PropertiesFileTransformer.MergeStrategy.Append }
        transform(XmlAppendingTransformer) { resource = 'same.xml' }
        transform(ApacheLicenseResourceTransformer)
        transform(ApacheNoticeResourceTransformer) { projectName = 'GradleProject' }
        transform(DontIncludeResourceTransformer) { resource = '.md' }
        transform(IncludeResourceTransformer) { resource = 'added.txt'; file = project.file('extra/note.txt') }
        transform(ManifestResourceTransformer)",
        Same("added.txt"),
    ),
    case(
        "ownServices",
        "relocate 'org.foo', 'x.foo'; mergeServiceFiles 'META-INF/own'
        filesMatching('META-INF/own/*') { duplicatesStrategy = 'include' }",
        Same("META-INF/own/x.foo.Api"),
    ),
    case("firstOnly", "append 'same.txt'", Same("same.txt")),
    case(
        "services",
        "filesMatching('META-INF/services/**') { duplicatesStrategy = 'exclude' }",
        Merged("META-INF/services/org.foo.Api"),
    ),
    case(
        "duplicates",
        "duplicatesStrategy = 'fail'",
        Fails("`duplicatesStrategy` is FAIL"),
    ),
    case(
        "repeated",
        "duplicatesStrategy = 'include'; failOnDuplicateEntries = true",
        Fails("`failOnDuplicateEntries` is set"),
    ),
    case(
        "minimized",
        "minimize(); relocate 'org.foo', 'x.foo'",
        Smaller("x/foo/Api.class !x/foo/Idle.class org/yaml/snakeyaml/util/Tuple.class !org/yaml/snakeyaml/Yaml.class"),
    ),
    case(
        "spared",
        "configurations.add(project.configurations.extra); minimize { exclude(dependency('org.slf4j:.*:.*')); exclude(project(':two')) }",
        Smaller("org/slf4j/MDC.class org/foo/Unused.class !org/foo/Idle.class"),
    ),
    case(
        "singledOut",
        "minimize { include(dependency('org.yaml:snakeyaml:.*')) }",
        Smaller("org/foo/Unused.class org/foo/Idle.class !org/yaml/snakeyaml/Yaml.class"),
    ),
    case(
        "exported",
        "configurations.add(project.configurations.extra); minimize()",
        Smaller("org/acme/Exported.class !org/foo/Unused.class !org/slf4j/MDC.class"),
    ),
    case("shrunk", "minimize { r8 {} }", Refused("minimise with R8")),
    case(
        "ownTransformer",
        "transform(new OwnTransformer())",
        Refused("custom transformer `OwnTransformer`"),
    ),
    case(
        "ownRelocator",
        "relocate(new OwnRelocator())",
        Refused("custom relocator `OwnRelocator`"),
    ),
    case(
        "raw",
        "relocate(new SimpleRelocator('org/fo+/deep', 'y', [], [], true))",
        Refused("`rawString` relocation of `org/fo+/deep`"),
    ),
    case(
        "dottedKey",
        "relocate 'my-lib.', 'x.my-lib.'",
        Refused("`my-lib.debug`"),
    ),
    case(
        "movedTwice",
        "relocate(new SimpleRelocator('^docs/', 'org/foo/', [], [], true)); relocate 'org.foo', 'x'",
        Refused("`org/foo/one.md`"),
    ),
    case(
        "oddFolder",
        "enableAutoRelocation = true; configurations.add(project.configurations.odd)",
        Refused("relocation of `my-lib/com/acme`"),
    ),
    case(
        "regex",
        "relocate('org.foo', 'x') { exclude '%regex[.*Deep]' }",
        Refused("`%regex[.*Deep]`"),
    ),
    case(
        "stem",
        "relocate('org.foo', 'x') { exclude 'org.foo.data' }",
        Refused("would not put `org/foo/data.txt` at `x/data.txt`"),
    ),
    case(
        "absentMain",
        "manifest.attributes('Main-Class': 'com.acme.Absent')",
        Refused("com.acme.Absent"),
    ),
    case(
        "tangled",
        "relocate('org.foo', 'x') { include 'org.foo.**'; exclude '**.Deep' }; relocate 'org.foo.deep', 'y'",
        Refused("Put the narrower rule first"),
    ),
];
