//! Work on every core, with results in order.

use anyhow::Result;
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, sync_channel};

/// What may be in flight for each thread: enough to ride out a slow job, and no more.
const BACKLOG_JOBS: usize = 32;
const BACKLOG_BYTES: usize = 1 << 20;

/// Runs `work` on each job, and hands the results to `take` in the jobs' order. This thread draws
/// the jobs and takes the results, so only `work` has to be shareable.
pub fn map_in_order<J: Send, T: Send>(
    jobs: impl IntoIterator<Item = J>,
    bytes_of: impl Fn(&J) -> usize,
    work: impl Fn(J) -> T + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let threads = rayon::current_num_threads();
    let work = &work;
    rayon::in_place_scope_fifo(|scope| {
        let mut waiting = VecDeque::<(Receiver<T>, usize)>::new();
        let mut backlog = 0;
        for job in jobs {
            // The cap lets every thread have a job, however large.
            let weight = bytes_of(&job).clamp(BACKLOG_BYTES / BACKLOG_JOBS, BACKLOG_BYTES);
            let (sender, receiver) = sync_channel(1);
            // Nobody listens any more once `take` has failed.
            scope.spawn_fifo(move |_| drop(sender.send(work(job))));
            waiting.push_back((receiver, weight));
            backlog += weight;
            while backlog > threads * BACKLOG_BYTES
                && let Some((oldest, weight)) = waiting.pop_front()
            {
                backlog -= weight;
                take(oldest.recv()?)?;
            }
        }
        waiting
            .into_iter()
            .try_for_each(|(next, _)| take(next.recv()?))
    })
}
