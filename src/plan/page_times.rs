//! Tomcat compiles a JSP again only if its time has changed, so with one fixed time it would run
//! the last release's page. Such a file gets a time of day that follows from its content.

use zip::DateTime;

use crate::archive::NewEntry;
use crate::error::Result;

const COMPILED_ENDINGS: [&str; 7] = [".jsp", ".jspx", ".jspf", ".tag", ".tagx", ".tagf", ".tld"];
/// A zip's times go in steps of two seconds.
const STEPS_PER_DAY: u32 = 12 * 60 * 60;

/// `None` for a file that no container compiles.
pub fn of(entry: &NewEntry, day: DateTime) -> Result<Option<DateTime>> {
    if !COMPILED_ENDINGS
        .iter()
        .any(|ending| entry.name.ends_with(ending))
    {
        return Ok(None);
    }
    let step = 1 + crc32fast::hash(&entry.content.read()?) % (STEPS_PER_DAY - 1);
    let [hour, minute, second] =
        [step / 1800, step / 30 % 60, step % 30 * 2].map(|part| part as u8);
    Ok(DateTime::from_date_and_time(day.year(), day.month(), day.day(), hour, minute, second).ok())
}
