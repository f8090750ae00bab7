//! Stopping an author's template that would run or grow without end.
//!
//! Tera cannot be interrupted, but each loop and each new value of it allocates. So an author's
//! template renders on a thread with an allowance of memory, and the program's [`Allocator`] puts
//! that thread to sleep for good once the allowance is spent, or is withdrawn at the deadline.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crate::limits;

/// How often the waiting thread looks at the allowance and the clock.
const POLL: Duration = Duration::from_millis(20);
/// Enough to print or drop the most deeply nested list that fits in the allowance.
const STACK_BYTES: usize = 256 << 20;
/// An allowance so far below zero that no freeing brings it back.
const WITHDRAWN: isize = isize::MIN / 2;

thread_local! {
    /// The bytes that this thread may still take, while it renders an author's template.
    static ALLOWANCE: Cell<Option<&'static AtomicIsize>> = const { Cell::new(None) };
    /// The thread that renders for this one. Starting one for each sheet would be slow.
    static WORKER: Cell<Option<Worker>> = const { Cell::new(None) };
}

/// An allocator that holds authors' templates to their allowance. Under any other, a template
/// without end is still refused at the deadline, but runs on until the program exits.
pub struct Allocator<A>(pub A);

// SAFETY: every call goes to the inner allocator unchanged, and `take` neither allocates nor unwinds.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Allocator<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        take(layout.size() as isize);
        unsafe { self.0.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        take(layout.size() as isize);
        unsafe { self.0.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        take(size as isize - layout.size() as isize);
        unsafe { self.0.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        take(-(layout.size() as isize));
        unsafe { self.0.dealloc(block, layout) }
    }
}

/// Takes bytes from this thread's allowance, if it has one, and never returns if they are too many.
#[inline]
fn take(bytes: isize) {
    if let Some(allowance) = ALLOWANCE.get()
        && allowance.fetch_sub(bytes, Relaxed) < bytes
    {
        loop {
            std::thread::sleep(Duration::from_secs(u32::MAX.into()));
        }
    }
}

type Job = Box<dyn FnOnce() + Send>;

struct Worker {
    jobs: Sender<Job>,
    allowance: &'static AtomicIsize,
}

impl Worker {
    fn start() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(|| queue.into_iter().for_each(|job| job()))
            .expect("the system can start a thread");
        let allowance = Box::leak(Box::default());
        Self { jobs, allowance }
    }
}

/// Runs a rendering within the limits of time and memory. The error says which one it passed.
pub fn watch<T: Send + 'static>(render: impl FnOnce() -> T + Send + 'static) -> Result<T, String> {
    let worker = WORKER.take().unwrap_or_else(Worker::start);
    let allowance = worker.allowance;
    allowance.store(limits::TEMPLATE_MEMORY as isize, Relaxed);

    let (sender, results) = mpsc::channel();
    let job = move || {
        ALLOWANCE.set(Some(allowance));
        let result = render();
        ALLOWANCE.set(None);
        // Nobody waits for a result that comes after the deadline.
        sender.send(result).ok();
    };
    worker
        .jobs
        .send(Box::new(job))
        .expect("the worker waits for jobs");

    let deadline = Instant::now() + Duration::from_secs(limits::TEMPLATE_SECONDS);
    while Instant::now() < deadline {
        match results.recv_timeout(POLL) {
            Ok(result) => {
                WORKER.set(Some(worker));
                return Ok(result);
            }
            Err(RecvTimeoutError::Disconnected) => panic!("a template's rendering panicked"),
            Err(RecvTimeoutError::Timeout) if allowance.load(Relaxed) < 0 => {
                let limit = limits::TEMPLATE_MEMORY >> 20;
                return Err(format!("needs more memory than the limit of {limit} MiB"));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    allowance.store(WITHDRAWN, Relaxed);
    let limit = limits::TEMPLATE_SECONDS;
    Err(format!("takes longer than the limit of {limit} seconds"))
}

/// A rendering's output, which refuses to pass the limit.
#[derive(Default)]
pub struct Bounded(pub Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::TEMPLATE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
