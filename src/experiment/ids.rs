//! The ids by which a task's or the worked example's results are looked up.

/// One of an experiment's tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TaskId(pub(super) usize);

impl TaskId {
    /// From 1, as the pages count.
    pub fn number(self) -> usize {
        self.0 + 1
    }
}

/// The worked example or a task, in the order of the report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TrialId {
    #[default]
    Example,
    Task(TaskId),
}

impl TrialId {
    pub fn task(self) -> Option<TaskId> {
        match self {
            Self::Example => None,
            Self::Task(task) => Some(task),
        }
    }

    pub fn task_number(self) -> Option<usize> {
        self.task().map(TaskId::number)
    }
}
