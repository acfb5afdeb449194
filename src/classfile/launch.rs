//! The rules by which `java` starts a class (Java Language Specification, 12.1.4).

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::{Class, Method, NEWEST_KNOWN, major_version};
use crate::error::{Error, Result};

const JAVAFX_APPLICATION: &str = "javafx.application.Application";

pub trait Classes {
    /// The bytes of the first class with this dotted name.
    fn class_bytes(&self, name: &str) -> Result<Option<Vec<u8>>>;

    fn class(&self, name: &str) -> Result<Option<Class>> {
        let bytes = if name.starts_with("java.") {
            None
        } else {
            self.class_bytes(name)?
        };
        Ok(bytes.and_then(|bytes| Class::parse(&bytes).ok()))
    }
}

/// Parses each class once, for a search that meets the same supertypes again and again.
pub(super) struct CachedClasses<'a, C>(pub &'a C, pub RefCell<HashMap<String, Option<Class>>>);

impl<C: Classes> Classes for CachedClasses<'_, C> {
    fn class_bytes(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.0.class_bytes(name)
    }

    fn class(&self, name: &str) -> Result<Option<Class>> {
        Ok(match self.1.borrow_mut().entry(name.to_owned()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(self.0.class(name)?).clone(),
        })
    }
}

/// Fails unless the class exists and can be started.
pub fn check_launchable(name: &str, class_path: &impl Classes) -> Result<()> {
    let refuse = |fault: &str| {
        Err(Error::new(
            format!("The main class `{name}` {fault}"),
            "Name a class that has `public static void main(String[])`, with its package, as in `--main-class com.acme.App`",
        ))
    };
    let Some(bytes) = class_path.class_bytes(name)? else {
        return refuse("is neither in the application nor in a library");
    };
    match Class::parse(&bytes) {
        Ok(class) if class.name != name => refuse(&format!("holds the class `{}`", class.name)),
        Ok(class) => match broken_rule(&class, class_path)? {
            Some(rule) => refuse(&format!("cannot be launched: {rule}")),
            None => Ok(()),
        },
        // A future Java may add structures; its own launcher will judge the class.
        Err(_) if major_version(&bytes).is_some_and(|major| major > NEWEST_KNOWN) => Ok(()),
        Err(_) => refuse("is not a valid class file"),
    }
}

/// Why `java` would not start this class, if it would not.
pub(super) fn broken_rule(
    class: &Class,
    class_path: &impl Classes,
) -> Result<Option<&'static str>> {
    if has_classic_main(class) {
        return Ok(None);
    }
    let supertypes = Supertypes::of(class, class_path)?;
    let with_arguments = supertypes.method(|class| class.main_with_arguments);
    let without_arguments = supertypes.method(|class| class.main_without_arguments);
    let is_javafx = supertypes
        .classes
        .iter()
        .any(|class| class.superclass.as_deref() == Some(JAVAFX_APPLICATION));
    let can_construct =
        |allowed: fn(Method) -> bool| !class.is_abstract && class.constructor.is_some_and(allowed);
    let main = [with_arguments, without_arguments]
        .into_iter()
        .flatten()
        .find(|main| !main.is_private());
    Ok(match main {
        _ if with_arguments.is_some_and(is_classic) => None,
        _ if is_javafx => (!class.is_public || !can_construct(Method::is_public)).then_some(
            "a JavaFX application must be public and not abstract, with a public constructor without parameters",
        ),
        None if with_arguments.or(without_arguments).is_some() => Some("its `main` method is private"),
        None => Some("it has no `void main(String[])` method"),
        Some(_) if !class.allows_new_mains => {
            Some("before Java 25, `main` must be public and static, and take `String[]`")
        }
        Some(main) => (!main.is_static() && !can_construct(|constructor| !constructor.is_private())).then_some(
            "an instance `main` needs a class that is not abstract, with a non-private constructor without parameters",
        ),
    })
}

pub(super) fn has_classic_main(class: &Class) -> bool {
    class.main_with_arguments.is_some_and(is_classic)
}

fn is_classic(main: Method) -> bool {
    main.is_public() && main.is_static()
}

/// A class and those of its supertypes that are on the class path, nearest first.
struct Supertypes {
    classes: Vec<Class>,
    interfaces: Vec<Class>,
}

impl Supertypes {
    fn of(class: &Class, class_path: &impl Classes) -> Result<Self> {
        // Broken class files can form a cycle.
        let mut seen = HashSet::from([class.name.clone()]);
        let mut load = |name: String| {
            if seen.insert(name.clone()) {
                class_path.class(&name)
            } else {
                Ok(None)
            }
        };
        let mut classes = vec![class.clone()];
        while let Some(name) = classes.last().and_then(|last| last.superclass.clone())
            && let Some(superclass) = load(name)?
        {
            classes.push(superclass);
        }
        let mut pending: Vec<String> = classes
            .iter()
            .flat_map(|class| class.interfaces.clone())
            .collect();
        let mut interfaces = Vec::new();
        while let Some(name) = pending.pop() {
            if let Some(interface) = load(name)? {
                pending.extend(interface.interfaces.iter().cloned());
                interfaces.push(interface);
            }
        }
        Ok(Self {
            classes,
            interfaces,
        })
    }

    /// An interface's static methods are not inherited.
    fn method(&self, declared: fn(&Class) -> Option<Method>) -> Option<Method> {
        let defaults = self
            .interfaces
            .iter()
            .filter_map(declared)
            .filter(|method| !method.is_static());
        self.classes
            .iter()
            .filter_map(declared)
            .chain(defaults)
            .next()
    }
}
