//! The sandbox for training. Landlock and seccomp keep a thread, and every process that it
//! starts, from reaching servers and from changing files outside one folder.

use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::error::Error;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// A call matches if it has no rule, or fits one.
type Calls = BTreeMap<i64, Vec<SeccompRule>>;

/// `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`, the same on every processor.
const NEW_ATTRIBUTE_CALLS: [i64; 4] = [452, 463, 466, 469];
/// `FS_IOC_SETFLAGS` and `FS_IOC_FSSETXATTR`
const ATTRIBUTE_REQUESTS: [u64; 2] = [0x4008_6602, 0x401c_5820];

/// Afterwards it can reach no server, and write only below `folder`. This needs no privileges.
pub fn sandbox_this_thread(folder: &Path) -> Result<()> {
    drop_privileges()?;
    confine_writes(folder)?;
    answer(connections()?, libc::ENETUNREACH)?;
    answer(other_ways_out()?, libc::ENOSYS)?;
    // Landlock does not cover these, and a filter cannot see their paths. They seem to succeed.
    answer(attribute_changes()?, 0)
}

/// Root keeps only what it needs to read other users' files.
fn drop_privileges() -> Result<()> {
    let mut sets = capabilities(None)?;
    sets.permitted &= CapabilitySet::DAC_OVERRIDE;
    sets.effective &= sets.permitted;
    sets.inheritable = CapabilitySet::empty();
    Ok(set_capabilities(None, sets)?)
}

fn confine_writes(folder: &Path) -> Result<()> {
    let writes = AccessFs::from_write(ABI::V5);
    // bootpack itself works in the folder afterwards, and must not be led out of it.
    let traps = AccessFs::MakeSym | AccessFs::MakeFifo | AccessFs::MakeChar | AccessFs::MakeBlock;
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_write(ABI::V1))
        .map_err(|_| "the kernel has no Landlock, or this container hides it")?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(writes)?
        .scope(Scope::from_all(ABI::V6))?
        .create()?
        .add_rules(path_beneath_rules([folder], writes & !traps))?
        .add_rules(path_beneath_rules(["/dev/null"], writes))?
        .restrict_self()?;
    Ok(())
}

fn always(calls: &[i64]) -> Calls {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn rule(conditions: &[(u8, seccompiler::SeccompCmpOp, u64)]) -> Result<SeccompRule> {
    let conditions = conditions.iter().map(|(argument, operator, value)| {
        SeccompCondition::new(*argument, Dword, operator.clone(), *value)
    });
    Ok(SeccompRule::new(
        conditions.collect::<std::result::Result<_, _>>()?,
    )?)
}

/// Every call that can name a peer. A server may still answer those who call it.
fn connections() -> Result<Calls> {
    let mut calls = always(&[libc::SYS_connect, libc::SYS_sendmsg, libc::SYS_sendmmsg]);
    let has_address = SeccompCondition::new(4, Qword, Ne, 0)?;
    calls.insert(libc::SYS_sendto, vec![SeccompRule::new(vec![has_address])?]);
    let usual = [
        libc::AF_UNIX,
        libc::AF_INET,
        libc::AF_INET6,
        libc::AF_NETLINK,
    ];
    let unusual = rule(&usual.map(|family| (0, Ne, family as u64)))?;
    calls.insert(libc::SYS_socket, vec![unusual]);
    // SCTP also connects through its options.
    for call in [libc::SYS_setsockopt, libc::SYS_getsockopt] {
        calls.insert(call, vec![rule(&[(1, Eq, libc::IPPROTO_SCTP as u64)])?]);
    }
    Ok(calls)
}

fn other_ways_out() -> Result<Calls> {
    let mut calls = always(&[
        libc::SYS_io_uring_setup,
        libc::SYS_shmget,
        libc::SYS_shmat,
        libc::SYS_msgget,
        libc::SYS_msgsnd,
        libc::SYS_semget,
        libc::SYS_mq_open,
        libc::SYS_mq_unlink,
        libc::SYS_add_key,
        libc::SYS_keyctl,
        // Before Linux 6.2, Landlock lets a file be emptied.
        libc::SYS_truncate,
        libc::SYS_openat2,
    ]);
    let mask = (libc::O_ACCMODE | libc::O_TRUNC) as u64;
    let empties = |flags| rule(&[(flags, MaskedEq(mask), libc::O_TRUNC as u64)]);
    calls.insert(libc::SYS_openat, vec![empties(2)?]);
    #[cfg(target_arch = "x86_64")]
    {
        calls.insert(libc::SYS_open, vec![empties(1)?]);
        // Some kernels have all calls once more, for programs with short pointers.
        calls.extend(always(&Vec::from_iter((0..548).map(|call| call | 1 << 30))));
    }
    Ok(calls)
}

fn attribute_changes() -> Result<Calls> {
    let mut calls = always(&[
        libc::SYS_fchmod,
        libc::SYS_fchmodat,
        libc::SYS_fchown,
        libc::SYS_fchownat,
        libc::SYS_utimensat,
        libc::SYS_setxattr,
        libc::SYS_lsetxattr,
        libc::SYS_fsetxattr,
        libc::SYS_removexattr,
        libc::SYS_lremovexattr,
        libc::SYS_fremovexattr,
    ]);
    calls.extend(always(&NEW_ATTRIBUTE_CALLS));
    #[cfg(target_arch = "x86_64")]
    calls.extend(always(&[
        libc::SYS_chmod,
        libc::SYS_chown,
        libc::SYS_lchown,
        libc::SYS_utime,
        libc::SYS_utimes,
        libc::SYS_futimesat,
    ]));
    let requests = ATTRIBUTE_REQUESTS.map(|request| rule(&[(1, Eq, request)]));
    calls.insert(
        libc::SYS_ioctl,
        requests.into_iter().collect::<Result<_>>()?,
    );
    Ok(calls)
}

/// These calls do nothing, and give this error code.
fn answer(calls: Calls, code: i32) -> Result<()> {
    let action = SeccompAction::Errno(code.unsigned_abs());
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, action, ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
