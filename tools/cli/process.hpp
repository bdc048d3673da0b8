#pragma once

// How the process meets faults: none of a closed pipe, a full disk or a lack of memory ends it with a signal.

namespace orcheck::tools::cli {

/// To be called first, on the main thread.
void prepare_for_faults();

/// Says that this thread watches over work on others. If one of those crashes for lack of memory, it is only counted
/// among `lost_threads`. If this one does, the process ends.
void become_watcher();

/// Says that a thread is left running, so that the process must end without destroying anything.
void leave_thread_behind();

/// The exit code for `main`, once standard output is written. With a thread left behind, it ends the process itself.
int conclude(int code);

}  // namespace orcheck::tools::cli
