//! Work on every core, with results in order.

use anyhow::Result;
use rayon::{ThreadPoolBuilder, Yield};
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, sync_channel};

/// What may be in flight for each thread: enough to ride out a slow job, and no more.
const BACKLOG_JOBS: usize = 32;
const BACKLOG_BYTES: usize = 1 << 20;

/// Makes this thread one of the workers. One more beside them would keep taking a core from one.
pub fn start() -> Result<()> {
    Ok(ThreadPoolBuilder::new()
        .use_current_thread()
        .build_global()?)
}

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
                take(work_until(&oldest)?)?;
            }
        }
        waiting
            .into_iter()
            .try_for_each(|(next, _)| take(work_until(&next)?))
    })
}

/// Runs other jobs until a result is there.
fn work_until<T>(result: &Receiver<T>) -> Result<T> {
    loop {
        if let Ok(done) = result.try_recv() {
            return Ok(done);
        }
        if rayon::yield_now() != Some(Yield::Executed) {
            return Ok(result.recv()?);
        }
    }
}
