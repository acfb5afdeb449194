plugins {
    java
    id("org.springframework.boot")
}

dependencies {
    implementation(platform("org.springframework.boot:spring-boot-dependencies:${property("boot")}"))
    implementation(project(":core"))
    implementation("org.springframework.boot:spring-boot-starter")
    runtimeOnly("com.h2database:h2")
    compileOnly("jakarta.servlet:jakarta.servlet-api")
    developmentOnly(platform("org.springframework.boot:spring-boot-dependencies:${property("boot")}"))
    developmentOnly("org.apache.commons:commons-lang3")
    testImplementation("com.fasterxml:classmate")
}

tasks.bootJar {
    manifest.attributes("Team" to "a \"b\" \\ c")
}

tasks.register<JavaExec>("documentation") {
    classpath = sourceSets.main.get().runtimeClasspath
    mainClass = "com.example.modules.Documentation"
}
