//! How a deployed application starts: with `java -jar`, so that its manifest always applies.

use super::{Kind, Layout};

/// Files with a fixed time would make browsers keep an old page after a release.
const NO_LAST_MODIFIED: &str = "-Dspring.web.resources.cache.use-last-modified=false";

/// What the jar is that `java` is given.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The archive itself.
    Whole,
    /// A thin jar of the application's classes, beside `lib/`.
    Thin,
    /// The manifest alone, beside `exploded/`. A war's pages and `loader.path` need the launcher.
    Exploded,
}

#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub form: Form,
    pub jar: &'a str,
}

impl Start<'_> {
    pub fn of(kind: Kind) -> Self {
        let form = match kind {
            Kind::Packed(Layout::Jar) => Form::Thin,
            Kind::Packed(Layout::War | Layout::Properties) => Form::Exploded,
            _ => Form::Whole,
        };
        Self {
            form,
            jar: "app.jar",
        }
    }

    /// For a start-up cache, with which the class path may hold no directory.
    pub fn from_jars(kind: Kind) -> Self {
        match Self::of(kind) {
            // Spring looks for pages only in a file that is named as a war.
            _ if kind.is_war() => Self {
                form: Form::Whole,
                jar: "app.war",
            },
            Self {
                form: Form::Exploded,
                jar,
            } => Self {
                form: Form::Whole,
                jar,
            },
            start => start,
        }
    }

    /// The arguments of `java`. `folder` is empty, or ends in `/`.
    pub fn arguments(&self, options: &[String], folder: &str) -> Vec<String> {
        let jar = ["-jar".to_owned(), format!("{folder}{}", self.jar)];
        [&[NO_LAST_MODIFIED.to_owned()], options, &jar].concat()
    }
}
