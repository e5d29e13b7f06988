//! Words by which an agent says that it is done, and a harness that it stopped a run.

use super::WordList;

pub(crate) static DONE: WordList = WordList::new(
    "Words for done",
    "successfully, fixed, resolved, resolves, solved, complete, completed, done, finished, implemented, all set, pass, passed, passing",
);

pub(crate) static WORK: WordList = WordList::new(
    "Words for the work",
    "issue, task, tasks, problem, bug, fix, implementation, solution, request, requirements, tests, everything, i've successfully, i have successfully",
);

pub(crate) static PLANS: WordList = WordList::new(
    "Plans",
    "let's, let me, i'll, we'll, once, to see, to ensure, to verify, to confirm",
);

/// In a recorded outcome.
pub(crate) static STOPS: WordList = WordList::new(
    "Reasons for a stop",
    "limit*, timeout, timed out, error, crash*, interrupted, max turns, max steps, max iterations, budget",
);

/// In the name of a tool by which an agent says that it has finished, or hands over.
pub(crate) static CLOSINGS: WordList = WordList::new(
    "Closing tools",
    "submit*, finish*, final, complet*, done, answer, terminate, transfer to, handoff, hand off, escalate",
);

/// A program with none of these says the same whatever it finds.
pub(crate) static JUDGING: WordList = WordList::new(
    "Code that judges",
    "assert*, expect*, if, raise, throw, try",
);

/// These say only that a program ran to its end, which some harnesses ask the agent to print.
pub(crate) static SIGN_OFFS: WordList = WordList::new(
    "Sign-offs",
    "script completed, test completed, execution completed",
);
