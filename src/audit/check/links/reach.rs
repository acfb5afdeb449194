//! Follows calls from the application, and notes what would not link on the way. A virtual call
//! reaches the method of each class that reached code instantiates.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::annotations::Annotations;
use super::guards::ABSENT_CLASS;
use super::hierarchy::{Found, Hierarchy, MemberId};
use super::node::find;
use super::roots::{Listing, Roots};
use super::rules::Mismatch;
use super::types::{Key, Type};
use super::uses::{Action, Use};
use crate::classfile::access::{ABSTRACT, INTERFACE, PRIVATE, STATIC};
use crate::classpath::graph::ClassId;

/// How something came to be reached.
#[derive(Clone, Copy)]
pub enum Cause<'a> {
    Application,
    /// A resource lists it.
    File(&'a Listing<'a>),
    /// A position among the runs.
    Run(usize),
    /// An annotation of this class names it.
    Class(ClassId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fault {
    Mismatch(Mismatch),
    /// The caller, the position of the name among its absent ones, and the class that needed it.
    Absent {
        caller: ClassId,
        name: u32,
        wanted_by: ClassId,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Loaded = 1,
    Initialized = 2,
    Instantiated = 4,
    /// A framework or a service loader has it, and may call whatever is annotated.
    Reflected = 8,
}

enum Task<'a> {
    /// A position among the runs.
    Run(usize),
    Reflect(ClassId, Cause<'a>),
}

#[derive(Default)]
struct State {
    stages: u8,
    /// For each method, and then for each use.
    is_reached: Vec<bool>,
    /// The instantiated classes that have it as a supertype.
    instances: Vec<ClassId>,
    /// The methods that are called on it.
    calls: Vec<MemberId>,
}

pub struct Reach<'a> {
    hierarchy: &'a Hierarchy<'a>,
    roots: &'a Roots<'a>,
    /// The uses in code that is ready for an absent class, until all others have been followed.
    /// What they lead to may still not find a member.
    postponed: Option<Vec<(ClassId, usize, Cause<'a>)>>,
    states: Vec<State>,
    called: HashSet<(ClassId, Key)>,
    tasks: VecDeque<Task<'a>>,
    /// Each method that is reached.
    pub runs: Vec<(MemberId, Cause<'a>)>,
    pub class_causes: HashMap<ClassId, Cause<'a>>,
    /// The nearest to the application come first.
    pub faults: IndexMap<Fault, Cause<'a>, foldhash::fast::RandomState>,
}

impl<'a> Reach<'a> {
    pub fn follow(hierarchy: &'a Hierarchy<'a>, roots: &'a Roots<'a>) -> Self {
        let mut reach = Self {
            hierarchy,
            roots,
            postponed: Some(Vec::new()),
            states: hierarchy.graph.ids().map(|_| State::default()).collect(),
            called: HashSet::default(),
            tasks: VecDeque::new(),
            runs: Vec::new(),
            class_causes: HashMap::default(),
            faults: IndexMap::default(),
        };
        roots
            .application
            .iter()
            .for_each(|&class| reach.start_at(class));
        reach.work();
        for listing in &roots.always {
            reach
                .tasks
                .push_back(Task::Reflect(listing.class, Cause::File(listing)));
        }
        reach.work();
        for (class, used, cause) in reach.postponed.take().unwrap_or_default() {
            reach.follow_use(class, used, cause);
        }
        reach.work();
        reach
    }

    fn start_at(&mut self, class: ClassId) {
        let (hierarchy, cause) = (self.hierarchy, Cause::Application);
        let name = hierarchy.graph.name(class);
        let outer = name
            .match_indices('$')
            .filter_map(|(end, _)| hierarchy.graph.id(&name[..end]));
        let is_enabled = |class| {
            hierarchy
                .node(class)
                .is_none_or(|node| self.holds(&node.annotations))
        };
        if !outer.chain([class]).all(is_enabled) {
            return;
        }
        for (position, method) in hierarchy.methods(class).iter().enumerate() {
            // A lambda's body is reached with the method that holds it, or not at all.
            if !method.is(PRIVATE) || method.annotations.is_some() {
                self.run((class, position), cause);
            }
        }
        self.load(class, class, cause);
        self.tasks.push_back(Task::Reflect(class, cause));
    }

    fn work(&mut self) {
        while let Some(task) = self.tasks.pop_front() {
            match task {
                Task::Reflect(class, cause) => self.reflect(class, cause),
                Task::Run(position) => self.follow_run(position),
            }
        }
    }

    fn follow_run(&mut self, position: usize) {
        let method = self.runs[position].0;
        let (declared, cause) = (self.hierarchy.method(method), Cause::Run(position));
        let Some(node) = self.hierarchy.node(method.0) else {
            return;
        };
        for site in &node.sites[declared.sites.start as usize..declared.sites.end as usize] {
            let used = site.used as usize;
            match (site.caught, &mut self.postponed) {
                (ABSENT_CLASS, Some(postponed)) => postponed.push((method.0, used, cause)),
                (0 | ABSENT_CLASS, _) => self.follow_use(method.0, used, cause),
                _ => {}
            }
        }
        self.reflect_named(&declared.annotations, cause);
    }

    fn follow_use(&mut self, class: ClassId, position: usize, cause: Cause<'a>) {
        if let Some(node) = self.hierarchy.node(class)
            && self.is_new(class, node.methods.len() + position)
        {
            self.visit(class, &node.uses[position], cause);
        }
    }

    fn visit(&mut self, caller: ClassId, used: &Use, cause: Cause<'a>) {
        let owner = match used.target {
            Type::Class(owner) => owner as ClassId,
            Type::Absent(name) => {
                return self.note(
                    Fault::Absent {
                        caller,
                        name,
                        wanted_by: caller,
                    },
                    cause,
                );
            }
            Type::Jdk(_) => return,
        };
        if matches!(used.action, Action::Literal | Action::Mention) {
            self.tasks.push_back(Task::Reflect(owner, cause));
        }
        if used.action == Action::Mention || !self.load(owner, caller, cause) {
            return;
        }
        match (self.hierarchy.link(caller, owner, used), used.action) {
            (Err(mismatch), _) => self.note(Fault::Mismatch(mismatch), cause),
            (Ok(_), Action::New) => self.instantiate(owner, cause),
            (Ok(Some(field)), Action::GetStatic | Action::PutStatic) => {
                self.initialize(field.0, cause)
            }
            (Ok(Some(method)), Action::CallVirtual)
                if !self.hierarchy.method(method).is(PRIVATE) =>
            {
                self.call(owner, method, cause)
            }
            (Ok(Some(method)), Action::CallVirtual | Action::CallSpecial | Action::CallStatic) => {
                self.initialize(method.0, cause);
                self.run(method, cause);
            }
            _ => {}
        }
    }

    fn note(&mut self, fault: Fault, cause: Cause<'a>) {
        if self.postponed.is_some() || matches!(fault, Fault::Mismatch(_)) {
            self.faults.entry(fault).or_insert(cause);
        }
    }

    /// Returns whether the class is new at this stage.
    fn advance(&mut self, class: ClassId, stage: Stage) -> bool {
        let stages = &mut self.states[class].stages;
        std::mem::replace(stages, *stages | stage as u8) & stage as u8 == 0
    }

    /// Marks a method or a use as reached.
    fn is_new(&mut self, class: ClassId, position: usize) -> bool {
        let reached = &mut self.states[class].is_reached;
        if reached.is_empty()
            && let Some(node) = self.hierarchy.node(class)
        {
            reached.resize(node.methods.len() + node.uses.len(), false);
        }
        !std::mem::replace(&mut reached[position], true)
    }

    /// Returns whether all its supertypes are there.
    fn load(&mut self, class: ClassId, wanted_by: ClassId, cause: Cause<'a>) -> bool {
        let lineage = self.hierarchy.lineage(class);
        if let Some((caller, name)) = lineage.absent {
            self.note(
                Fault::Absent {
                    caller,
                    name,
                    wanted_by,
                },
                cause,
            );
            return false;
        }
        if self.states[class].stages & Stage::Loaded as u8 == 0 {
            for &class in &lineage.classes {
                if self.advance(class, Stage::Loaded)
                    && let Err(mismatch) = self.hierarchy.define(class)
                {
                    self.note(Fault::Mismatch(mismatch), cause);
                }
            }
        }
        true
    }

    fn initialize(&mut self, class: ClassId, cause: Cause<'a>) {
        if self.advance(class, Stage::Initialized) {
            let initializer = Key::of(b"<clinit>", b"()V");
            for &class in &self.hierarchy.lineage(class).classes {
                if let Some(position) = find(self.hierarchy.methods(class), initializer) {
                    self.run((class, position), cause);
                }
            }
        }
    }

    fn run(&mut self, method: MemberId, cause: Cause<'a>) {
        if self.is_new(method.0, method.1) && self.holds(&self.hierarchy.method(method).annotations)
        {
            self.tasks.push_back(Task::Run(self.runs.len()));
            self.runs.push((method, cause));
        }
    }

    fn call(&mut self, owner: ClassId, method: MemberId, cause: Cause<'a>) {
        if self
            .called
            .insert((owner, self.hierarchy.method(method).key))
        {
            self.states[owner].calls.push(method);
            for position in 0..self.states[owner].instances.len() {
                self.dispatch(self.states[owner].instances[position], method, cause);
            }
        }
    }

    fn dispatch(&mut self, class: ClassId, called: MemberId, cause: Cause<'a>) {
        match self
            .hierarchy
            .select(class, self.hierarchy.method(called).key)
        {
            Found::Here(method) => self.run(method, cause),
            Found::Perhaps => {}
            Found::Nowhere => self.note(
                Fault::Mismatch(Hierarchy::unimplemented(class, called)),
                cause,
            ),
        }
    }

    fn instantiate(&mut self, class: ClassId, cause: Cause<'a>) {
        if !self.advance(class, Stage::Instantiated) {
            return;
        }
        self.initialize(class, cause);
        let lineage = self.hierarchy.lineage(class);
        for &supertype in &lineage.classes {
            self.states[supertype].instances.push(class);
            for position in 0..self.states[supertype].calls.len() {
                self.dispatch(class, self.states[supertype].calls[position], cause);
            }
            // The JDK calls what overrides its methods, and a framework what is annotated.
            for method in self.hierarchy.methods(supertype) {
                if !method.is(STATIC)
                    && (method.annotations.is_some() || lineage.may_inherit(method.key))
                    && let Found::Here(method) = self.hierarchy.select(class, method.key)
                    && !self.hierarchy.method(method).key.is_constructor()
                {
                    self.run(method, cause);
                }
            }
        }
    }

    fn reflect(&mut self, class: ClassId, cause: Cause<'a>) {
        let (hierarchy, own) = (self.hierarchy, Cause::Class(class));
        let Some(node) = hierarchy
            .node(class)
            .filter(|node| self.holds(&node.annotations))
        else {
            return;
        };
        if !self.advance(class, Stage::Reflected) {
            return;
        }
        self.class_causes.insert(class, cause);
        for listing in self.roots.by_service.get(&class).into_iter().flatten() {
            self.tasks
                .push_back(Task::Reflect(listing.class, Cause::File(listing)));
        }
        if !self.load(class, class, cause) {
            return;
        }
        let is_concrete = !node.is(ABSTRACT | INTERFACE);
        if is_concrete {
            self.instantiate(class, cause);
        }
        for &supertype in &hierarchy.lineage(class).classes {
            for (position, method) in hierarchy.methods(supertype).iter().enumerate() {
                let is_called = match method.key.is_constructor() {
                    true => is_concrete && supertype == class,
                    false => method.annotations.is_some(),
                };
                if is_called {
                    self.run((supertype, position), cause);
                }
            }
        }
        self.reflect_named(&node.annotations, own);
        // A framework that reads a class's annotations asks for all its members.
        if node.annotations.is_some() {
            for &name in &node.absent_from_descriptors {
                self.note(
                    Fault::Absent {
                        caller: class,
                        name,
                        wanted_by: class,
                    },
                    cause,
                );
            }
            let is_annotated = |inner: &&ClassId| {
                hierarchy
                    .node(**inner)
                    .is_some_and(|inner| inner.annotations.is_some())
            };
            self.tasks.extend(
                node.nested
                    .iter()
                    .filter(is_annotated)
                    .map(|&inner| Task::Reflect(inner, own)),
            );
        }
    }

    fn reflect_named(&mut self, annotations: &Option<Box<Annotations>>, cause: Cause<'a>) {
        let named = annotations
            .iter()
            .flat_map(|annotations| &annotations.named);
        self.tasks
            .extend(named.map(|&class| Task::Reflect(class, cause)));
    }

    /// Whether the conditions among these annotations are met by the class path.
    fn holds(&self, annotations: &Option<Box<Annotations>>) -> bool {
        let loads = |class: ClassId| self.hierarchy.lineage(class).absent.is_none();
        annotations.as_ref().is_none_or(|annotations| {
            annotations
                .required
                .iter()
                .all(|class| class.is_some_and(loads))
                && !annotations.forbidden.iter().copied().any(loads)
        })
    }
}
