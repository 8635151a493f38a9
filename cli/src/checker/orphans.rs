//! Finds the processes that a solution has left running, even those that have left its process
//! group. Only Linux can, so elsewhere this does nothing, and the group alone is killed.

#[cfg(target_os = "linux")]
pub use linux::Orphans;

#[cfg(not(target_os = "linux"))]
pub struct Orphans;

#[cfg(not(target_os = "linux"))]
impl Orphans {
    pub fn adopt() -> Self {
        Self
    }

    pub fn linger(&self) -> bool {
        false
    }

    pub fn kill(&self) {}
}

#[cfg(target_os = "linux")]
mod linux {
    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
    };
    use std::fs;
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    /// A helper that is already on its way out, as Python's multiprocessing has, gets this long.
    const GRACE: Duration = Duration::from_millis(300);

    pub struct Orphans {
        /// Children that this process had from its shell, such as the `tee` of `> >(tee log)`.
        inherited: Vec<Pid>,
    }

    impl Orphans {
        /// From now on, any descendant whose parent exits becomes a child of this process.
        pub fn adopt() -> Self {
            // If this fails, process groups are still killed.
            _ = set_child_subreaper(Some(getpid()));
            Self { inherited: children().collect() }
        }

        /// Whether any is still running after a moment. Call it once the programs have exited.
        pub fn linger(&self) -> bool {
            let (deadline, mut is_any_left) = (Instant::now() + GRACE, true);
            while is_any_left && Instant::now() < deadline {
                let is_running =
                    |&pid: &Pid| matches!(waitpid(Some(pid), WaitOptions::NOHANG), Ok(None));
                is_any_left = self.all().iter().any(is_running);
                sleep(if is_any_left { GRACE / 30 } else { Duration::ZERO });
            }
            is_any_left
        }

        /// Killing one makes orphans of its own children, so this goes on until none is left.
        pub fn kill(&self) {
            loop {
                let mut killed = self.all();
                killed.retain(|&pid| kill_process(pid, Signal::KILL).is_ok());
                if killed.is_empty() {
                    return;
                }
                killed.into_iter().for_each(|pid| _ = waitpid(Some(pid), WaitOptions::empty()));
            }
        }

        fn all(&self) -> Vec<Pid> {
            children().filter(|pid| !self.inherited.contains(pid)).collect()
        }
    }

    fn children() -> impl Iterator<Item = Pid> {
        let own = getpid().as_raw_nonzero().to_string();
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(move |entry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            // The fields are the id, the name in parentheses, the state and the parent's id.
            let stat = fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            (stat.rsplit_once(')')?.1.split_whitespace().nth(1)? == own).then_some(pid)
        })
    }
}
